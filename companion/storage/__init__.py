"""What a family keeps on disk. Every format carries a version."""
