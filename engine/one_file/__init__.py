"""Games that are one Python file, which a teacher can write (docs/adding-a-game.md)."""
