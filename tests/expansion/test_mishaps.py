import signal

import pytest

from tests import mishaps
from tests.operations import Command, seeded, wrong_facts
from tests.sample_sites import SampleSites, small_timetable
from tests.servers import wait_until


@pytest.fixture
def sites():
    with SampleSites(small_timetable(), page_size=4).running() as sites:
        yield sites


def test_killed_runs_resume(sites, tmp_path):
    sites.delay = 0.05
    assert not mishaps.killed(sites, tmp_path, times=3)


def test_full_disk_loses_nothing(sites, tmp_path):
    assert not mishaps.disk_full(sites, tmp_path)


@pytest.mark.parametrize("page_size", [3, 4])  # With 3, the first new page mostly has one row, and misleads discovery.
def test_redesign_halfway_through_a_crawl_needs_nobody(sites, tmp_path, page_size):
    sites.page_size = page_size
    assert not mishaps.redesigned_halfway(sites, tmp_path)


def test_grown_base_stays_right_through_one_mishap_after_another(sites, tmp_path):
    with seeded(sites, tmp_path) as workspace:
        workspace.expand()
        for mishap in mishaps.ONCE_GROWN:
            assert not mishap(sites, workspace), mishap.__name__


def test_signal_stops_the_command_cleanly_and_the_next_run_reports_the_rest(sites, tmp_path, kb):
    sites.delay = 60
    with seeded(sites, tmp_path) as workspace:
        with Command(tmp_path, "expand") as expand:
            wait_until(lambda: sites.log)
            expand.send_signal(signal.SIGTERM)
            assert expand.wait(30) == 1
            assert "Stopped. Still due: 1 request." in expand.said
        sites.delay = 0
        done = kb("expand")
        assert not wrong_facts(workspace, sites)
    assert done.stdout == "" and "Train    12 added, 0 changed, 0 removed" in done.stderr
    sites.maintenance = True
    assert "says that the site is unavailable" in kb("expand", "--refresh", code=1).stderr
