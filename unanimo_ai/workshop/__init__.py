"""Tools for maintainers: check `data/`, list what to review, rebuild `models/`. Not part of the public API."""
