"""The web table: a thin front over the same engine, judge and bots as the terminal."""
