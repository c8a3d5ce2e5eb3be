"""The parent's page: a web server that hands the game thread commands and reads its snapshots."""
