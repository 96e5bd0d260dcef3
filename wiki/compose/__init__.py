"""Page bodies and front matter from plain values. Nothing here needs Django or a clock."""
