"""The game's nouns: frozen values that decide nothing. All that the two readings share."""
