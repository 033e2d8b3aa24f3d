"""The game in words, for people: goals, missions, cards and the account of a game."""
