from impatience.cli.common import say
from impatience.cli.hosting import DataDir, RedisUrl, load_config, require_data, with_database


def downgrade(redis_url: RedisUrl = None, data_dir: DataDir = None) -> None:
    """Unpack the data, so that the first release can run on it again. Stop every server first."""
    from impatience.app.downgrade import unpack_everything

    config = load_config(redis_url=redis_url, data_dir=data_dir)
    require_data(config)
    count = with_database(config, lambda database: unpack_everything(config, database))
    say(f"Unpacked {count} records and rooms. The data has format 1 until this version serves it again.")
