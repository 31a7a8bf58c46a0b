# What text needs.
