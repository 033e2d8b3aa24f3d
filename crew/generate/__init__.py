"""Games that are worth asking about. Random play loses in the first tricks, and tests little.

`play` steers the tricks by the goals in `guides`, `fitting` then draws the tasks to suit the play,
`games` joins the two under an aim, and `missions` writes missions of its own. Steering only
proposes: the reference judges every game afresh.
"""
