# What reading models needs.
