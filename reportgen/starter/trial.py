"""Trying a starter config out, so that `init` judges the data exactly as `run` will."""

from contextlib import ExitStack
from pathlib import Path

from reportgen.config.yaml_text import parse_yaml
from reportgen.data.loading import load
from reportgen.data.sample import Sample
from reportgen.data.tables import read_tables
from reportgen.pipeline import Job
from reportgen.starter.config_text import config_text
from reportgen.starter.proposals import Starter


def job_of(starter: Starter) -> Job:
    return Job.of(parse_yaml(config_text(starter, Path()), "config")[0])


def training_sample(starter: Starter) -> Sample:
    job = job_of(starter)
    with ExitStack() as closing:
        return load(job.config, read_tables(job.config, job.source.folder, {}, closing)).training
