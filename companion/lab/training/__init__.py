"""Makes the models: data, training, export and evaluation. Never imported by a game."""
