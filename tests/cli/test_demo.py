import re

from tests.server import Client, serving


def test_the_demo_shows_labelled_reports_touches_no_real_data_and_cleans_up(tmp_path):
    real, temporary = tmp_path / "real", tmp_path / "temporary"
    temporary.mkdir()
    with serving(real, command=("-m", "tutor", "demo"), TMPDIR=str(temporary)) as server:
        client = Client(server.port)
        reports = client.send("/demo", client.form("/")).getheader("Location")
        page = client.send(reports).body.decode()
        assert "Teach these three things next" in page
        for url in ("/", "/nowhere", reports, f"{reports}/4", f"{reports}/4/projector"):
            assert "The pupils are simulated" in client.send(url).body.decode()
        live = client.send(f"{reports}/4").body.decode()
        groups = re.findall(r'id="group-([\w-]+)">', live)
        assert groups == ["not-started", "working", "stuck", "finished"]

        client.send("/demo", client.form("/") | {"role": "pupil"})
        assert "The whole count" in client.send("/").body.decode()
        assert client.send(reports).status == 403
        assert len(list(temporary.iterdir())) == 1
        server.terminate()
        assert server.wait(30) == 0
    assert not list(temporary.iterdir())
    assert not real.exists()


def test_a_real_server_has_no_demo_door(visitor):
    assert visitor.post("/demo").status == 404
    assert "simulated" not in visitor.get("/").text
