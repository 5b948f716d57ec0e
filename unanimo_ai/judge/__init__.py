"""The Famille and Experts judges, and the grouping of a table's answers."""
