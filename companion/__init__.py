"""Zwergenstadt: a companion for the children's game Die Zwerge-Stadt."""
