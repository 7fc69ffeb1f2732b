"""Games, maps, scoring and house strategies. Pure, and runs on any OS."""
