"""The parent's page: one game thread, and a web server that only hands it commands and reads its snapshots."""
