"""The suite's own set-up, on which CI relies to run each test in the right place."""

from types import ModuleType

from django.conf import settings

from tests import markers, processes


def module_with(name, **names):
    module = ModuleType(name)
    vars(module).update(names)
    return module


def test_every_worker_has_the_test_settings():
    assert settings.SETTINGS_MODULE == "tests.settings"


def test_a_test_with_a_table_runs_on_both_databases(night, request):
    assert request.node.get_closest_marker("database")


def test_a_module_that_starts_no_process_has_no_helpers():
    assert markers.process_helpers(module_with("tests.test_pure", kind=ModuleType)) == set()


def test_a_database_of_its_own_is_noticed_through_a_helper_module():
    helper = module_with("tests.helper", own_database=processes.own_database)
    assert markers.process_helpers(module_with("tests.test_it", helper=helper)) == {"own_database"}
