"""Cells that a reader could take for something else."""

import zipfile

import openpyxl
import pandas as pd
import pytest

import rightmetric as rm


@pytest.fixture
def read(tmp_path):
    def read(text, *columns, **options):
        (tmp_path / "t.csv").write_text(text, encoding="utf-8")
        return rm.read_table(tmp_path / "t.csv", columns or None, **options)

    return read


@pytest.fixture
def book(tmp_path):
    def book(*rows, change=lambda workbook: None):
        workbook = openpyxl.Workbook()
        for row in rows:
            workbook.active.append(row)
        change(workbook)
        workbook.save(tmp_path / "t.xlsx")
        return tmp_path / "t.xlsx"

    return book


def test_a_column_that_is_not_in_use_does_not_settle_the_decimal_mark(read):
    text = "version;y;p\n2.1;1.128;0,5\n2.1;1.500;0,25\n"
    with pytest.raises(ValueError, match="--decimal"):
        read(text, "y")
    assert read(text, "y", "p")["y"].tolist() == [1128, 1500]
    assert read(text.replace("1.500", "980"), "y", "p")["y"].tolist() == [1128, 980]
    with pytest.raises(ValueError, match="--decimal"):
        read("version;y\n2.1;1.128\n2.1;998\n")
    with pytest.raises(ValueError, match="--decimal"):
        read("y,p\n1.200,1.150\n950,1.010\n")


def test_a_loss_may_be_written_in_brackets(read):
    assert read("y;p\n($1,588.50);1\n-$2.25;1\n")["y"].tolist() == [-1588.5, -2.25]


def test_a_decimal_comma_between_commas_is_not_taken_for_row_names(read):
    with pytest.raises(ValueError, match="decimal comma"):
        read("id,y,p\n1,1,0,5\n2,0,0,25\n")


@pytest.mark.parametrize("first", [1925036343869802841, 10**24])
@pytest.mark.parametrize("gap", ["", ",0\n"])
def test_long_ids_keep_every_digit(read, first, gap):
    ids = read(f"id,y\n{first},1\n{first + 1},0\n{gap}")["id"].dropna()
    assert [int(each) for each in ids] == [first, first + 1]


@pytest.mark.parametrize("labels", [["EU", "NA"], ["+", "-"], ["APAC", "NA", "EU"]])
def test_na_and_a_dash_can_be_labels(read, labels):
    text = "y,p\n" + "".join(f"{label},0.5\n" for label in labels)
    assert read(text, "y")["y"].tolist() == [label.lower() for label in labels]


def test_but_among_other_labels_they_are_missing(read):
    assert read("y,p\nyes,1\nNo,1\nNA,1\n-,1\n")["y"].isna().tolist() == [False, False, True, True]


def days(table):
    return table["day"].dt.strftime("%Y-%m-%d").tolist()


def test_a_short_date_that_may_start_with_its_year_is_asked_about(read):
    text = "day,y\n24/03/01,1\n24/03/02,1\n24/04/17,1\n"
    with pytest.raises(ValueError, match="day-first or year-first"):
        read(text)
    assert days(read(text, year_first=True))[-1] == "2024-04-17"
    assert days(read(text, day_first=True))[-1] == "2017-04-24"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (["31/12/99", "01/01/00"], ["1999-12-31", "2000-01-01"]),
        (["99/12/31", "99/11/02"], ["1999-12-31", "1999-11-02"]),
        (["13/03/19", "14/03/19"], ["2019-03-13", "2019-03-14"]),
        (["15/fev/2019", "2/dez/2019"], ["2019-02-15", "2019-12-02"]),
        (["15 de enero de 2019", "3 ago. 2019"], ["2019-01-15", "2019-08-03"]),
    ],
)
def test_dates_that_can_mean_one_thing(read, written, expected):
    assert days(read("day,y\n" + "".join(f"{day},1\n" for day in written))) == expected


def test_a_row_that_is_empty_only_in_the_columns_in_use_is_not_dropped(read):
    with pytest.raises(ValueError, match="'y', row 3: the value is missing"):
        read("y,note\n1,a\n,b\n,\n0,c\n", "y")


def test_an_open_quote_in_a_column_that_is_not_in_use_is_found(read):
    with pytest.raises(ValueError, match="Row 2 opens a quote"):
        read('y,p,note\n1,0.5,"a\n0,0.2,b\n1,0.7,c"\n0,0.1,d\n1,0.1,e\n', "y", "p")


def test_the_table_can_be_edited(read):
    table = read("day,y,p\n2019-01-01,1,0.5\n2019-01-02,0,0.25\n")
    table.loc[2] = table.loc[3]
    assert len(table.drop_duplicates()) == 1


def test_rows_of_spreadsheet_errors_do_not_vanish(book):
    path = book(["y", "p"], [1, 0.5], ["#REF!", "#REF!"], [0, 0.25], [1, 0.75])
    with pytest.raises(ValueError, match="row 3: '#ref!'"):
        rm.read_table(path, ["y", "p"])


def test_a_number_among_text_keeps_its_value(book):
    path = book(["y", "p"], ["10,5", 1], [12.345, 2], ["1.011,25", 3])
    assert rm.read_table(path)["y"].tolist() == [10.5, 12.345, 1011.25]


def test_a_hidden_sheet_is_read_only_by_name(book):
    def hide(workbook):
        workbook.active.sheet_state = "hidden"
        current = workbook.active = workbook.create_sheet("current")
        current.append(["y", "p"])
        current.append([1, 0.75])

    path = book(["y", "p"], [1, 0.25], change=hide)
    assert rm.read_table(path, ["p"])["p"].item() == 0.75
    assert rm.read_table(path, ["p"], sheet="sheet")["p"].item() == 0.25


def test_a_far_cell_is_passed_over_or_refused_before_the_sheet_is_loaded(book):
    rows = [["y", "p"], [1, 0.5], [0, 0.25]]
    path = book(*rows, change=lambda workbook: workbook.create_sheet().cell(2**20, 2**14, "x"))
    assert len(rm.read_table(path)) == 2
    path = book(*rows, change=lambda workbook: workbook.active.cell(2, 2**14, " "))
    assert list(rm.read_table(path)) == ["y", "p"]
    path = book(*rows, change=lambda workbook: workbook.active.cell(2**20, 2**14, "x"))
    with pytest.raises(ValueError, match="column XFD and row 1048576"):
        rm.read_table(path)


def test_a_damaged_file_is_named(book, tmp_path):
    path = book(["y", "p"], [1, 0.5])
    path.write_bytes(path.read_bytes().replace(b"PK\x01\x02", b"PK\x00\x00"))
    with zipfile.ZipFile(tmp_path / "other.xlsx", "w") as archive:
        archive.writestr("a.txt", "a")
    pd.DataFrame({"y": range(999)}).to_csv(packed := tmp_path / "t.csv.gz")
    packed.write_bytes(packed.read_bytes()[:500])
    for each in (path, tmp_path / "other.xlsx", packed):
        with pytest.raises(ValueError, match=f"{each.name} cannot be read"):
            rm.read_table(each)
