from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

pytestmark = pytest.mark.usefixtures("admin_user")
IN, WRONG, SHUT_OUT = 302, 200, 429


def log_in(password, forwarded="192.0.2.1", **fields):
    form = {"username": "admin", "password": password, **fields}
    headers = {"X-Forwarded-For": forwarded}
    return Client().post("/admin/login/", form, headers=headers).status_code


@pytest.mark.sql
def test_five_wrong_passwords_shut_an_address_out_for_a_while():
    assert [log_in("guess") for _ in range(5)] == [WRONG] * 4 + [SHUT_OUT]
    assert log_in("password") == SHUT_OUT
    with time_machine.travel(timezone.now() + timedelta(minutes=16)):
        assert log_in("password") == IN


def test_with_no_proxy_a_forwarding_header_is_no_disguise():
    for number in range(5):
        log_in("guess", f"192.0.2.{number}")
    assert log_in("password", "192.0.2.99") == SHUT_OUT


def test_behind_a_proxy_only_the_guesser_is_shut_out(settings):
    settings.TRUSTED_PROXIES = 1
    for number in range(5):
        log_in("guess", f"192.0.2.{number}, 2001:db8::{number}", username=f"name{number}")
    assert log_in("password", "2001:db8::99") == SHUT_OUT
    assert log_in("password", "192.0.2.1") == IN


@pytest.mark.sql
def test_odd_input_cannot_keep_a_failure_from_being_counted(client):
    odd = {"\0": "\0", "next": "x" * 5_000}
    form = {"username": "admin", "password": "guess", **odd}
    headers = {"User-Agent": "x" * 5_000, "Accept": "x" * 5_000}  # gunicorn refuses a NUL here
    for _ in range(5):
        response = client.post("/admin/login/", form, query_params=odd, headers=headers)
    assert response.status_code == SHUT_OUT
