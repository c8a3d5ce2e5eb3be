# The words of Python's argparse. The English ones must stay just as it has them, and every % must be kept.

argparse-usage = Aufruf:{" "}
argparse-positionals = Argumente
argparse-options = Optionen
argparse-help = diese Hilfe zeigen
argparse-argument = Argument %(argument_name)s: %(message)s
argparse-unrecognized = unbekannte Argumente: %s
argparse-required = es fehlt: %s
argparse-choice = %(value)r gibt es nicht (wähle aus %(choices)s)
argparse-value = %(value)r ist kein Wert der Art %(type)s
argparse-one = braucht einen Wert
argparse-some = braucht mindestens einen Wert
argparse-conflict = geht nicht zusammen mit %s
argparse-ambiguous = %(option)s ist mehrdeutig: %(matches)s
argparse-ignored = nimmt keinen Wert wie %r
