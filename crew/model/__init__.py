"""The game's nouns: frozen values that decide nothing. All that `engine` and `smt` share."""
