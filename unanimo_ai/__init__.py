"""Unanimo."""
