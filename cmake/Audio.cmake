# What sound needs.
