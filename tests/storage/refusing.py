import tracemalloc

import pytest

from companion.errors import UserError


def peak_bytes_of_refusal(read, cause):
    tracemalloc.start()
    try:
        with pytest.raises(UserError, match=cause):
            read()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
