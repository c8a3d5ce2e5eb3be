# The words of Python's argparse. The English ones must stay just as it has them, and every % must be kept.

argparse-usage = usage:{" "}
argparse-positionals = positional arguments
argparse-options = options
argparse-help = show this help message and exit
argparse-argument = argument %(argument_name)s: %(message)s
argparse-unrecognized = unrecognized arguments: %s
argparse-required = the following arguments are required: %s
argparse-choice = invalid choice: %(value)r (choose from %(choices)s)
argparse-value = invalid %(type)s value: %(value)r
argparse-one = expected one argument
argparse-some = expected at least one argument
argparse-conflict = not allowed with argument %s
argparse-ambiguous = ambiguous option: %(option)s could match %(matches)s
argparse-ignored = ignored explicit argument %r
