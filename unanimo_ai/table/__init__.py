"""A game being played: the engine, the judge and the bots put together for the terminal and the web."""
