"""The camera's pose, the table's plane and the stones as solids. Pure: no network, no clock."""
