"""The class: players, submissions, runs, pages, API and command line."""
