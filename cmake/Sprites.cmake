# What tilemaps needs.
