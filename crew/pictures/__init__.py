"""The game in pictures, for notebooks, shared pages and the rules site.

`cards` draws cards and tokens, `story` cuts a game into scenes, and `drawings` lays both out as
SVG. None of them loads a solver. `crew.pages` shows the same pictures in HTML.
"""

from crew.pictures.drawings import game_svg, hand_svg

__all__ = ["game_svg", "hand_svg"]
