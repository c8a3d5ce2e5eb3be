from companion.lab.simulator.film import shared_renderer
from companion.lab.training import shards


def test_data_of_an_older_simulator_is_replaced_and_fresh_data_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "SCENES_A_SHARD", 1)
    monkeypatch.setattr(shards, "Renderer", shared_renderer)  # A second one would take the first one's GL context.
    stale = tmp_path / "facade-0000-00000000"
    stale.mkdir()
    assert shards.open_shards(tmp_path, "facade") == []
    shards.render_shard(tmp_path, "facade", 0, (), ())
    (fresh,) = tmp_path.iterdir()
    assert fresh != stale and len(shards.open_shards(tmp_path, "facade")) == 1
    made_at = (fresh / "pictures.npy").stat().st_mtime_ns
    shards.render_shard(tmp_path, "facade", 0, (), ())
    assert (fresh / "pictures.npy").stat().st_mtime_ns == made_at
