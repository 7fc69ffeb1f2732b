"""The DMOJ judge as a peer: `client` runs here, `judge` beside DMOJ, `player` in its sandbox."""
