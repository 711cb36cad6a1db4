"""Making, joining, managing and leaving a group."""

import re

import pytest
from django.test import Client

from accounts_local.models import Profile
from game.daily import days
from game.groups import MAX_GROUPS, MAX_MEMBERS, invitations, membership
from game.models import DayScore, Game, Group, Member, WeekScore
from tests import groups
from tests.dailies import at
from tests.groups import about, family, join, make, page, try_to_join, win

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("on_a_wednesday")]


def members(text):
    return re.findall(r'data-member="(.*?)"', text)


def owner_of(group):
    return group.members.get(is_owner=True).nickname


def test_a_new_group_has_its_maker_and_an_invitation_by_link_qr_code_and_code(client):
    group = make(client)
    text = page(client, group)
    assert members(text) == ["Ann"]
    assert f'data-invite="http://testserver/groups/join/{group.token}/"' in text
    assert re.search(r'class="qr"[^>]*><svg', text)
    assert groups.code_of(group) in text


def test_opening_an_invitation_only_shows_it(client):
    group, _ = family("Ann")
    text = client.get(f"/groups/join/{group.token}/").text
    assert "<bdi>Family</bdi>" in text
    assert "1 member<" in text
    assert "Ann" not in text
    assert (Member.objects.count(), Profile.objects.count()) == (1, 1)
    assert "Type a name." in try_to_join(client, group, " ").text
    assert members(page(join(client, group, "Bo"), group)) == ["Ann", "Bo"]
    assert client.get(f"/groups/join/{group.token}/").url == group.get_absolute_url()


@pytest.mark.sql
def test_double_taps_make_one_group_and_one_member(client):
    group = make(client)
    assert make(client) == group
    other = join(Client(), group, "Bo")
    assert members(page(join(other, group, "Bob"), group)) == ["Ann", "Bo"]
    assert make(client) != group


@pytest.mark.parametrize(
    "typed", ["CDFH-2389", "cdfh2389", " cd fh – ２３８９\n", "Join: http://a.example{link} !"]
)
def test_a_code_or_a_pasted_link_leads_to_the_invitation(client, typed):
    group, _ = family("Ann")
    Group.objects.update(code="CDFH2389")
    link = f"/groups/join/{group.token}/"
    assert client.post("/groups/join/", {"code": typed.format(link=link)}).url == link
    assert Member.objects.count() == 1


@pytest.mark.parametrize(
    ("typed", "status", "why"),
    [("CDF", 400, "eight characters"), ("CDFH-238O", 400, "“O”"), ("CDFH-2389", 404, "is wrong")],
)
def test_a_bad_code_is_explained_and_kept(client, typed, status, why):
    response = client.post("/groups/join/", {"code": typed})
    assert response.status_code == status
    assert why in response.text
    assert f'value="{typed}"' in response.text


def test_wrong_codes_are_limited_and_links_still_work(client):
    group, _ = family("Ann")
    invitations.WRONG_CODES.spend("127.0.0.1", invitations.WRONG_CODES.amount - 1)
    assert client.post("/groups/join/", {"code": "CDFH-2389"}).status_code == 404
    refusal = client.post("/groups/join/", {"code": group.code})
    assert (refusal.status_code, "Retry-After" in refusal) == (429, True)
    join(client, group, "Bo")


@pytest.mark.sql
@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Zoe\u0308 \t\n Smith ", "Zoë Smith"),
        ("\u202eevil\u2069\u200f\x00", "evil"),
        ("می\u200cخواهم", "می\u200cخواهم"),
        ("👩\u200d👩\u200d👧", "👩\u200d👩\u200d👧"),
        ("李" * 30, "李" * 30),
    ],
)
def test_names_are_text_in_any_script_with_no_control_of_direction(client, typed, kept):
    text = page(client, make(client, typed, typed))
    assert members(text) == [kept]
    assert f"<h1><bdi>{kept}</bdi></h1>" in text
    assert f"<title>\u2068{kept}\u2069 · " in text


def test_markup_in_a_name_stays_text_on_every_page(client):
    name = "\"'><b>{0}%(x)s"
    group = make(client, name, name)
    other = join(Client(), group, f"{name}2")
    win(client), win(other)
    url = group.get_absolute_url()
    urls = ["/", "/groups/", url, *(f"{url}{end}/" for end in ("settings", "leave", "delete"))]
    urls += [about(group, f"{name}2", end) for end in ("remove", "hand-on", "games/2026-11-11")]
    texts = [client.get(each).text for each in urls]
    texts.append(Client().get(f"/groups/join/{group.token}/").text)
    with at("2026-11-16 12:00"):
        texts.append(page(client, group))
    for text in texts:
        assert "&gt;&lt;b&gt;{0}%(x)s" in text
        assert "><b>{0}" not in text


@pytest.mark.parametrize(
    ("name", "why"),
    [
        *[(blank, "Type a name.") for blank in ("", " ", "\u200b\u202e", "\u3164", "\u0301")],
        ("x" * 61, "The limit is 60."),
    ],
)
def test_a_bad_name_is_refused_and_the_form_keeps_the_rest(client, name, why):
    response = client.post("/groups/", {"name": name, "nickname": "Ann"})
    assert response.status_code == 400
    assert why in response.text
    assert 'value="Ann"' in response.text
    assert not Profile.objects.exists()


@pytest.mark.sql
@pytest.mark.parametrize("twin", ["Ann", "aNN", "Ａｎｎ", "A\u200bn n"])
def test_no_two_members_have_one_nickname(twin):
    group, _, bo = family("Ann", "Bo")
    assert "has that nickname" in try_to_join(Client(), group, twin).text
    refusal = bo.post(f"{group.get_absolute_url()}settings/", {"nickname": twin})
    assert "has that nickname" in refusal.text
    assert members(page(bo, group)) == ["Ann", "Bo"]


def test_a_member_changes_their_nickname_in_every_table():
    group, ann = family("Ann")
    win(ann)
    ann.post(f"{group.get_absolute_url()}settings/", {"nickname": "ANN"})
    text = page(ann, group)
    assert (members(text), groups.table(text, "week")[0][1]) == (["ANN"], "ANN")


@pytest.mark.sql
def test_the_last_place_can_be_taken_and_then_the_group_is_full():
    group, _ = groups.crowd(MAX_MEMBERS - 1, 1)
    join(Client(), group, "Last")
    assert "This group is full. The limit is 200." in try_to_join(Client(), group, "Late").text
    assert group.members.count() == 200


def test_a_player_is_in_only_so_many_groups(client):
    profile_id = make(client).members.get().profile_id
    for number in range(1, MAX_GROUPS):
        membership.make(profile_id, f"Group {number}", "Ann", days.today())
    assert "The limit is 30." in client.post("/groups/", {"name": "More", "nickname": "Ann"}).text
    assert "The limit is 30." in try_to_join(client, family("Bo")[0], "Ann").text


def test_the_owner_renames_the_group():
    group, ann, bo = family("Ann", "Bo")
    ann.post(f"{group.get_absolute_url()}rename/", {"name": "Cousins"})
    assert "<h1><bdi>Cousins</bdi></h1>" in page(bo, group)


def settings_form(client, group):
    text = client.get(f"{group.get_absolute_url()}settings/").text
    form = re.search(r'(?s)<form id="names".*?</form>', text)[0]
    return dict(re.findall(r'name="([\w-]+)" value="(.*?)"', form))


def test_save_keeps_both_names_or_neither():
    group, ann, _ = family("Ann", "Bo")
    url, form = f"{group.get_absolute_url()}settings/", settings_form(ann, group)
    refusal = ann.post(url, form | {"name": "Cousins", "nickname": "Bo"})
    assert ('value="Cousins"' in refusal.text, Group.objects.get().name) == (True, "Family")
    ann.post(url, form | {"name": "Cousins", "nickname": "Annie"})
    assert (Group.objects.get().name, owner_of(group)) == ("Cousins", "Annie")


def test_an_old_settings_page_leaves_a_name_that_it_did_not_edit():
    group, ann = family("Ann")
    url, form = f"{group.get_absolute_url()}settings/", settings_form(ann, group)
    ann.post(url, form | {"name": "Cousins"})
    ann.post(url, form | {"nickname": "Annie"})
    assert (Group.objects.get().name, owner_of(group)) == ("Cousins", "Annie")


@pytest.mark.parametrize("has_left", [False, True])
def test_the_owner_takes_a_nickname_off_past_weeks_which_keep_their_points(has_left):
    group, ann, rude, cy = family("Ann", "Rude", "Cy")
    win(rude)
    with at("2026-11-16 12:00"):
        url, settings = about(group, "Rude", "remove"), f"{group.get_absolute_url()}settings/"
        if has_left:
            rude.post(f"{group.get_absolute_url()}leave/")
            url = re.search(r'href="(\S+/former/\S+)"', ann.get(settings).text)[1]
        assert cy.post(url).status_code == 403
        assert "“A former member” in place of this nickname" in ann.get(url).text
        assert [ann.post(url, {"nameless": "on"}).status_code for _ in range(2)] == [302, 302]
        assert groups.items(page(ann, group), "winners") == [
            "A former member 100 Week of Nov 9, 2026"
        ]
        assert "Rude" not in page(ann, group, "2026-11-11") + ann.get(settings).text


@pytest.mark.parametrize("action", ["remove", "hand-on", "leave", "delete", "renew"])
def test_the_second_click_of_two_ends_on_no_error(action):
    group, ann, _ = family("Ann", "Bo")
    is_about_bo = action in ("remove", "hand-on")
    url = about(group, "Bo", action) if is_about_bo else f"{group.get_absolute_url()}{action}/"
    ann.post(url)
    before = list(Member.objects.values())
    assert ann.post(url, follow=True).status_code == 200
    assert list(Member.objects.values()) == before


@pytest.mark.sql
def test_two_clicks_that_are_answered_at_once_do_it_once():
    group, *_ = family("Ann", "Bo", "Cy")
    ann, bo, cy = group.members.order_by("pk")
    for act, whom in [(membership.remove, cy), (membership.hand_on, bo)]:
        act(ann, whom)
        token = Group.objects.get().token
        act(ann, whom)
        assert Group.objects.get().token == token
    assert owner_of(group) == "Bo"


@pytest.mark.parametrize("removes", [False, True])
def test_renewing_or_removing_ends_the_old_link_and_code(removes):
    group, ann, _ = family("Ann", "Bo")
    ann.post(about(group, "Bo", "remove") if removes else f"{group.get_absolute_url()}renew/")
    assert try_to_join(Client(), group, "Cy").status_code == 404
    assert Client().post("/groups/join/", {"code": group.code}).status_code == 404
    group.refresh_from_db()
    join(Client(), group, "Cy")
    assert members(page(ann, group)) == (["Ann", "Cy"] if removes else ["Ann", "Bo", "Cy"])


def test_only_the_owner_manages_until_the_group_is_handed_on():
    group, ann, bo, _ = family("Ann", "Bo", "Cy")
    urls = [group.get_absolute_url() + end for end in ("rename/", "renew/", "delete/")]
    urls += [about(group, "Cy", end) for end in ("remove", "hand-on")]
    assert {bo.post(url, {"name": "Mine"}).status_code for url in urls} == {403}
    ann.post(about(group, "Bo", "hand-on"))
    assert owner_of(group) == "Bo"
    assert {ann.post(url, {"name": "Mine"}).status_code for url in urls} == {403}
    assert Group.objects.filter(name="Family", token=group.token).exists()


def test_an_owner_has_no_say_in_another_group():
    (group, ann), (other, _, _) = family("Ann"), family("Bo", "Cy")
    for action in ("remove", "hand-on"):
        assert ann.post(about(other, "Cy", action).replace(other.key, group.key)).status_code == 404


def test_a_request_that_was_overtaken_changes_nothing():
    group, ann, _ = family("Ann", "Bo")
    was_owner = group.members.get(is_owner=True)
    ann.post(about(group, "Bo", "hand-on"))
    with pytest.raises(membership.Gone):
        membership.disband(was_owner)


def test_an_owner_who_leaves_is_followed_by_the_first_to_join_and_the_last_ends_the_group():
    group, ann, bo, cy = family("Ann", "Bo", "Cy")
    leave = f"{group.get_absolute_url()}leave/"
    assert "<bdi>Bo</bdi> will manage the group" in ann.get(leave).text
    ann.post(leave), cy.post(leave)
    assert owner_of(group) == "Bo"
    assert "will be deleted" in bo.get(leave).text
    bo.post(leave)
    assert not Group.objects.exists()


def test_deleting_a_group_leaves_its_members_their_games():
    group, ann, bo = family("Ann", "Bo")
    win(bo)
    ann.post(f"{group.get_absolute_url()}delete/")
    assert [model.objects.count() for model in (Group, Member, DayScore, WeekScore)] == [0] * 4
    assert Game.objects.count() == 1


@pytest.mark.sql
@pytest.mark.parametrize("number", [2**31, 2**63])
def test_no_member_has_a_number_too_big_for_the_database(number):
    group, client = groups.crowd(1, 1)
    url = f"{group.get_absolute_url()}members/{number}/games/{days.today()}/"
    assert client.get(url).status_code == 404


@pytest.mark.sql
@pytest.mark.parametrize("size", [1, 200])
def test_the_settings_list_every_member_in_as_many_queries(size, django_assert_num_queries):
    group, client = groups.crowd(size, 1)
    with django_assert_num_queries(4):
        text = client.get(f"{group.get_absolute_url()}settings/").text
    assert text.count('<bdi id="member-') == size
    assert text.count("/hand-on/") == size - 1


def test_a_stranger_cannot_tell_a_group_from_none(client):
    group, _ = family("Ann")
    real, unreal = client.get(group.get_absolute_url()), client.get(f"/groups/{'0' * 16}/")
    assert (real.status_code, real.text) == (404, unreal.text)


def test_a_setting_turns_groups_off_and_they_come_back_up_to_date(settings):
    group, ann = family("Ann")
    settings.GROUPS = False
    assert "/groups/" not in win(ann).response.text + ann.get("/").text
    assert "nickname" not in ann.get("/privacy/").text
    assert ann.get(group.get_absolute_url()).status_code == 404
    for url in ("/groups/", "/groups/join/", f"/groups/join/{group.token}/"):
        assert ann.get(url).status_code == ann.post(url).status_code == 404
    settings.GROUPS = True
    assert f'data-moves="{groups.PAR}"' in page(ann, group)
    assert "members see your nickname" in ann.get("/privacy/").text


@pytest.mark.sql
def test_the_admin_finds_a_group(admin_client):
    group, *_ = family("Ann", "Bo")
    other = make(Client(), "Club", "Cy")
    links = [f"https://a.example/groups/{end}/" for end in (group.key, f"join/{group.token}")]
    for wanted in ["famil", "bo", groups.code_of(group).lower(), *links]:
        found = admin_client.get("/admin/game/group/", {"q": wanted}).context["cl"].result_list
        assert [(each, each.size) for each in found] == [(group, 2)], wanted
    assert "<bdi>Cy</bdi> (owner)" in admin_client.get(f"/admin/game/group/{other.pk}/change/").text


def test_the_admin_deletes_one_group_or_several(admin_client):
    (one, ann), (two, _), (kept, _) = family("Ann"), family("Bo"), family("Cy")
    win(ann)
    url = f"/admin/game/group/{one.pk}/delete/"
    assert "Members: 1" in admin_client.get(url).text
    admin_client.post(url, {"post": "yes"})
    chosen = {"action": "delete_selected", "_selected_action": [two.pk]}
    assert "Groups: 1" in admin_client.post("/admin/game/group/", chosen).text
    admin_client.post("/admin/game/group/", chosen | {"post": "yes"})
    assert list(Group.objects.all()) == [kept]
