"""A class, from joining to a question, through the documented nginx configuration."""

import io
import os
import re
import shutil
import socket
from contextlib import closing

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests import harness
from tests.browser.user import User

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
AROUND = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{ access_log off; client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
  uwsgi_temp_path .; scgi_temp_path .; server {{ listen 127.0.0.1:{port}; {location} }} }}"""


@pytest.fixture(scope="module")
def room():
    with harness.warmed_up("--class", "--host", "127.0.0.1", "--base-path", "/year-12") as server:
        yield server
        assert "Traceback" not in server.output, server.output


def enter(room, page, site, address=""):
    page.goto(f"{site}/{address}")
    page.get_by_role("textbox").fill(re.search(r"the code (\w+)", room.output)[1].lower())
    page.get_by_role("button", name="Join").click()
    user = User(page)
    user.wait_for_picture()
    return user


def test_follow_break_away_and_answer(room, new_page):
    secret = re.search(r"teacher=(\S+)", room.output)[1]
    teacher = User(new_page(), f"{room.url}/regression?teacher={secret}")
    assert secret not in teacher.page.url + teacher.copy_link()
    page = new_page()
    page.goto(f"{room.url}/grid")
    page.get_by_role("textbox").fill("WRONG")
    page.get_by_role("button", name="Join").click()
    expect(page.get_by_role("alert")).to_contain_text("not this class's code")
    student = enter(room, page, room.url, "grid")
    student.drag("left", (15, 0), (15, 20))
    expect(student.outcome).to_contain_text("No route")
    bar = teacher.page.get_by_role("group", name="Class")
    expect(bar).to_contain_text("1 student")
    bar.get_by_role("button", name="Join code").click()
    expect(teacher.page.get_by_role("img", name="QR code")).to_be_visible()
    teacher.page.keyboard.press("Escape")

    teacher.upload("mine.csv", "size,price\n1,300\n2,500\n3,650")
    expect(teacher.player).to_contain_text("mine.csv")
    bar.get_by_role("button", name="Follow me").click()
    watched = page.get_by_test_id("watched")
    expect(watched).to_contain_text("mine.csv")
    teacher.press("Step forward")
    teacher.expect_step(1)
    expect(watched).to_have_attribute("data-step", "1")
    page.get_by_role("button", name="Break away").click()
    expect(student.outcome).to_contain_text("No route")
    page.reload()
    expect(watched).to_have_attribute("data-step", "1")

    bar.get_by_role("button", name="Ask the class").click()
    question = watched.get_by_test_id("question")
    expect(question).to_be_visible()
    for box in question.get_by_role("textbox").all():
        box.fill("123456,7")
    question.get_by_role("button", name="Send").click()
    expect(question).to_contain_text("Sent.")
    expect(teacher.page.get_by_role("row", name="Another mistake")).to_contain_text("1")
    teacher.press("Reveal")
    expect(question).to_contain_text("Not yet")
    with teacher.page.expect_download() as download:
        bar.get_by_role("button", name="Download counts").click()
    counts = pd.read_csv(io.BytesIO(download.value.path().read_bytes()))
    assert dict(counts[["answer", "students"]].to_numpy()) == {"Right": 0, "Another mistake": 1}

    bar.get_by_role("button", name="Follow me").click()
    expect(watched).to_have_count(0)
    expect(student.outcome).to_contain_text("No route")


def is_listening(port):
    with closing(socket.socket()) as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.skipif(not NGINX and not os.environ.get("CI"), reason="nginx is not installed")
def test_a_page_plays_and_takes_an_upload_behind_nginx(room, page, tmp_path):
    port, ours = harness.free_port(), re.search(r":(\d+)", room.url)[1]
    location = (harness.ROOT / "docs/nginx.conf").read_text().replace("8512", ours)
    (tmp_path / "nginx.conf").write_text(AROUND.format(port=port, location=f"\n{location}"))
    with harness.start([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        nginx.wait_until(lambda: is_listening(port))
        student = enter(room, page, f"http://127.0.0.1:{port}/year-12", "network")
        student.press("Play")
        student.wait_for_step(20)
        student.upload("mine.csv", "a,b,kind\n" + "1,2,x\n2,1,x\n8,9,y\n9,7,y\n" * 3)
        expect(student.player).to_contain_text("mine.csv: 12 rows")
        page.close()
