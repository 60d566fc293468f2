"""Which text of a record is which property's value."""

import pytest

from kb_builder.discovery.purity import mixture
from kb_builder.discovery.senses import subject_for
from kb_builder.discovery.slots import slot_at
from kb_builder.wrappers.language import Field
from tests.discovery.kit import BOOKS, POSTS, SHELF, TITLES, each, only, owl, page, schema_of

GOODS = owl(
    "Product",
    "product",
    ":name",
    name="string @name; name",
    price="decimal @price; price",
    list_price="decimal; list price, was",
)
FLATS = owl(
    "Flat",
    "房源",
    ":title",
    title="string @name; 标题",
    estate="string; 小区; 阳光花园 | 锦绣家园",
    district="string; 区域; 海淀",
    area="decimal; 建筑面积",
    rooms="string; 户型; 3室2厅",
)
OFFERS = [{"name": name, "price": f"${20 + n}.50", "list_price": f"${31 + n}.00"} for n, name in enumerate(TITLES)]


@pytest.mark.parametrize(
    "prices",
    [
        "<span>{list_price}</span> <span>{price}</span>",
        "<span>{price}</span> <span>{list_price}</span>",
        "<div>{price}</div>Reg. Price: {list_price}",
        "<div class=x>or 4 payments of $5.25</div><span>{price}</span> <s>{list_price}</s>",
    ],
)
def test_the_lower_sum_is_the_price_and_the_higher_the_former_one(read, prices):
    assert read(GOODS, page(each(f"<div class=c><h3><a href=/p>{{name}}</a></h3>{prices}</div>", OFFERS))) == OFFERS


def test_an_only_price_is_the_price_whatever_its_class(read):
    card = "<div class=c><h3><a href=/p>{name}</a></h3><span class=regular-price>{price}</span></div>"
    assert read(GOODS, page(each(card, OFFERS))) == only("name price", OFFERS)


def test_raised_cents_are_not_read_as_hundreds(read):
    rows = [row | {"whole": row["price"][:-3]} for row in OFFERS]
    card = "<div class=c><h3><a href=/p>{name}</a></h3><span class=price>{whole}<sup>50</sup></span></div>"
    assert read(GOODS, page(each(card, rows))) == only("name price", OFFERS)


def test_an_author_ends_where_the_date_begins(read):
    card = "<div class=c><h3><a href=/p>{title}</a></h3><p>Posted by {author} on {published}</p></div>"
    wanted = [{"title": row["title"], "author": row["author"], "date": row["published"]} for row in SHELF]
    assert [{name: one[name] for name in wanted[0]} for one in read(POSTS, page(each(card)))] == wanted


def test_links_that_every_cell_repeats_are_no_part_of_its_value(read):
    rows = each("<tr><td><a href=/b>{title}</a> <a href=/r>Reviews</a><td>{author}<td>{price}")
    assert read(BOOKS, page(f"<table><tr><th>Title<th>Author<th>Price{rows}</table>")) == only("title author price")


def test_a_wrapped_title_is_not_two_titles(read):
    rows = each("<tr><td>{title}<td>{author}<td><a href=/o>{price}</a>")
    table = f"<table><tr><th>Title<th>Author<th>Member<br>price{rows}</table>"
    assert read(BOOKS, page(table)) == only("title author price")


def test_titles_and_values_parted_by_a_slash(read):
    posts = owl("Post", "post", ":title", title="string @name; 标题", replies="integer; 回复", views="integer; 点击")
    rows = [{"title": title, "replies": str(n + 2), "views": str(300 + n)} for n, title in enumerate(TITLES)]
    table = f"<table><tr><th>标题<th>回复/点击{each('<tr><td>{title}<td>{replies}/{views}', rows)}</table>"
    assert read(posts, page(table)) == rows


def test_chinese_places_and_estates_are_told_apart_without_labels(read):
    names = zip(("朝阳", "东城", "通州", "昌平"), ("翠微新村", "长河湾", "枫林雅苑", "天悦府"), strict=True)
    rows = [
        {"title": f"{title}南北通透近地铁", "estate": estate, "district": district, "rooms": f"{count}室一厅"}
        for (district, estate), title, count in zip(
            names, ("满五唯一", "业主急售", "精装三居", "采光充足"), "一两三四", strict=True
        )
    ]
    card = "<li><h3><a href=/h>{title}</a></h3><p><i>{district}</i> <u>{estate}</u> <em>{rooms}</em></p></li>"
    assert read(FLATS, page(f"<ul>{each(card, rows)}</ul>")) == rows


def test_a_caption_under_a_figure_is_its_title(read):
    figures = (("2室1厅", "户型"), ("71.2", "建筑面积"), ("18", "楼层"))
    boxes = "".join(f"<div><div>{value}</div><div>{title}</div></div>" for value, title in figures)
    found = read(FLATS, page(f"<h1>满五唯一南北通透</h1><div>{boxes}</div>", title="满五唯一南北通透 - 房源"))
    assert found == [{"title": "满五唯一南北通透", "area": "71.2", "rooms": "2室1厅"}]


def test_an_address_goes_on_over_a_line_break(read):
    shops = owl("Shop", "shop", ":name", name="string @name; name", address="string @address; address")
    rows = [
        {"name": name, "street": f"{12 + n} Mill Road", "town": f"Dayton, OH 4540{n}"} for n, name in enumerate(TITLES)
    ]
    found = read(shops, page(each("<p><b>{name}</b><br>{street}<br>{town}<br>Open daily</p>", rows)))
    assert found == [{"name": row["name"], "address": f"{row['street']} {row['town']}"} for row in rows]


def test_a_value_under_an_unknown_label_is_read_by_its_look_and_the_sites_own_is_not(read):
    shops = owl("Shop", "shop", ":name", name="string @name; name", phone="string @telephone; phone")
    rows = [{"name": name, "phone": f"(937) 555-01{10 + n}"} for n, name in enumerate(TITLES)]
    template = (
        "<h1>{name}</h1><div><div><label>Front desk</label><span>{phone}</span></div></div>"
        "<div><p>Questions about this directory? We are glad to help on every weekday, from early morning until late"
        " in the evening.</p><p>Phone: (800) 555-0199</p></div>"
    )
    assert read(shops, *(page(template.format(**row), title=row["name"]) for row in rows)) == rows


def test_a_few_reduced_prices_in_a_long_list_are_read(read):
    offers = [{"name": f"{TITLES[n % 6]}, part {n}", "price": f"${20 + n}.50"} for n in range(70)]
    for n in (33, 34):
        offers[n]["list_price"] = "$99.00"
    cards = "".join(
        f"<div class=c><h3><a href=/p>{row['name']}</a></h3><div class=price>"
        + (f"<span><s>{row['list_price']}</s></span><br>" if "list_price" in row else "")
        + f"{row['price']}</div></div>"
        for row in offers
    )
    assert read(GOODS, page(cards)) == offers


@pytest.mark.parametrize(
    ("example", "values"),
    [
        ("Italian", ["Thai", "Greek", "New Mexican", "French", "Korean", "Cuban"]),
        ("Seattle Herons", ["Boston Owls", "Utah Foxes", "Miami Rays", "Denver Elks", "Ohio Crows", "Dallas Bees"]),
    ],
)
def test_an_example_stands_for_names_of_its_kind(read, example, values):
    ontology = owl("Club", "club", ":name", name="string @name; name", sort=f"string; sort; {example}")
    rows = [{"name": name, "sort": value} for name, value in zip(TITLES, values, strict=True)]
    assert read(ontology, page(each("<div class=c><h3><a href=/c>{name}</a></h3><i>{sort}</i></div>", rows))) == rows


def test_numbers_that_count_up_are_ranks(read):
    ontology = owl(
        "Club", "club", ":name", name="string @name; name", rank="integer; rank", phone="string @telephone; phone"
    )
    rows = [{"name": name, "rank": str(n), "phone": f"(555) 010-100{n}"} for n, name in enumerate(TITLES, 1)]
    cards = each("<div class=c><i>{rank}</i><h3><a href=/c>{name}</a></h3><u>42</u><p>{phone}</p></div>", rows)
    assert read(ontology, page(cards, "Clubs")) == rows


def test_a_padded_title_is_understood_by_its_words(read):
    rows = [{"title": f"向阳的第{n}套好房子", "area": str(80 + 7 * n), "rooms": f"{n}室1厅"} for n in range(1, 6)]
    cards = each("<div class=c><h3><a href=/f>{title}</a></h3><p>面 积：{area}</p><p>{rooms}</p></div>", rows)
    assert read(FLATS, page(cards)) == rows


@pytest.mark.parametrize(
    "reduced, plain",
    [
        (
            "<div class=price-box><p class=old-price>{list_price}</p><p class=special-price>{price}</p></div>",
            "<div class=price-box><span class=regular-price>{price}</span></div>",
        ),
        ("<div class=strike_price>{list_price}</div><div class=sale_price>{price}</div>", "{price}"),
    ],
)
def test_the_price_of_what_is_not_reduced_is_no_former_price(read, reduced, plain):
    offers = [one if n % 2 else only("name price", [one])[0] for n, one in enumerate(OFFERS)]
    card = "<li class=item><h3><a href=/p>{name}</a></h3>"
    cards = "".join((card + (reduced if "list_price" in one else plain)).format(**one) for one in offers)
    assert read(GOODS, page(f"<ul>{cards}</ul>")) == offers


def test_a_struck_price_below_the_price_is_another_things(read):
    content = "<h1>Copper wire</h1><p>Price: $13.95</p><p>Add a spool for <s>$1.21</s> $0.99</p>"
    assert read(GOODS, page(content, "Copper wire")) == [{"name": "Copper wire", "price": "$13.95"}]


def test_a_comma_between_marked_names_is_no_part_of_them(read):
    books = [one | {"second": other["author"]} for one, other in zip(SHELF, reversed(SHELF), strict=True)]
    card = "<li><h3><a href=/b>{title}</a></h3><span class=author>{author}</span><span class=author>, {second}</span>"
    found = read(BOOKS, page(f"<ul>{each(card, books)}</ul>"))
    assert [one["author"] for one in found] == [[one["author"], one["second"]] for one in books]


def test_a_label_that_some_values_keep_counts_in_full_against_a_name(tmp_path):
    name = subject_for("Book", schema_of(BOOKS, tmp_path), {}).name_sense

    def mixed(texts):
        return mixture(slot_at(Field(), [[text] for text in texts], None), name, texts)

    assert mixed(["Stock No. 41: Seven Boats", "Stock No. 42: Salt Orchard", *TITLES[:2]]) == 0.5
    assert mixed(["Boats: Seven Stories", "Orchard: A Memoir", *TITLES[:2]]) == 0.1


def test_a_title_that_starts_with_a_year_is_no_date(read):
    facts = "<p>Author: Ann Lee</p><p>Price: $12.50</p><p>ISBN: 9780000000019</p>"
    [book] = read(
        BOOKS,
        page(
            f"<h1><span>1990 and the Salt Orchard</span><div></div></h1><p>Title: The Salt Orchard</p>{facts}",
            "The Salt Orchard",
        ),
    )
    assert (book["title"], book.get("published")) == ("The Salt Orchard", None)
