"""The game once more, on bit sets and compiled with Numba. It only helps to choose moves.

============== =================================================================
`compiling`    Numba, its cache, and records
`instructions` counting bits, and adding rows of weights
`position`     what is public, and apart from it the hands
`moves`        the rules of a move, of a trick and of the tasks
`goals`        tallies and comparisons, and whether the goals are lost or safe
`stakes`       what the open goals make good or bad for each seat
`features`     how a move looks to the seat that could make it
`habits`       how much a seat likes a move that looks so
`playouts`     the loops: dealing, weighing deals, and playing them out
============== =================================================================
"""
