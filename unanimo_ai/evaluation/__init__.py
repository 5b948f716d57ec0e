"""Judges against labelled pairs, and bots against people."""
