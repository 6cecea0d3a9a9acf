use super::cell::TableCell;
use super::*;
use crate::io::model::tests::mutation;

const ALL: SplitOptions = SplitOptions { seed: 1, test_share: 0.2, max_points: usize::MAX };
const PLAIN: &str = "a,b,kind\n1.5,-2,cat\n0.25,3,dog\n4,5.5,cat\n-6,7,dog\n8,9.5,dog\n";

fn open_as(text: &[u8], dialect: Dialect) -> Result<(Table, ColumnChoices, TableSelection), TableError> {
    let table = Table::read(text, dialect)?;
    let choices = table.choices(table.guess_label()?)?;
    let selection = table.select(&choices)?;
    Ok((table, choices, selection))
}

fn open(text: &str) -> (Table, ColumnChoices, TableSelection) {
    open_as(text.as_bytes(), Dialect::default()).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn refusal(text: impl AsRef<[u8]>) -> TableError {
    open_as(text.as_ref(), Dialect::default()).err().unwrap()
}

/// The rows and the names. How the file spells them is kept apart, for exports.
fn split_of(text: &str) -> TrainTestSplit {
    let (table, choices, _) = open(text);
    let split = table.split(&choices, ALL).unwrap();
    TrainTestSplit {
        schema: crate::classifier::Schema::of_numbers(&split.schema.input_names(), &split.schema.classes),
        ..split
    }
}

#[test]
fn numbers_are_read_as_people_write_them() {
    for (text, value) in [
        ("1,5", 1.5),
        ("0,125", 0.125),
        ("1.234,5", 1234.5),
        ("1,234,567", 1_234_567.0),
        ("1\u{a0}234,5", 1234.5),
        ("1'234.5", 1234.5),
        ("−2,5E-1", -0.25),
        ("(3.5)", -3.5),
        ("$12", 12.0),
        ("45 %", 45.0),
    ] {
        assert!(
            [DecimalMark::Point, DecimalMark::Comma]
                .iter()
                .all(|&mark| TableCell::of(text).value(Some(mark)) == Some(value)),
            "{text}"
        );
    }
    assert!(
        ["1.2.3", "12 34", "2024-01-05", "01.02.2024", "-", "5 cm"]
            .iter()
            .all(|text| TableCell::of(text) == TableCell::Text)
    );
}

#[test]
fn decimals_are_rounded_as_the_standard_parser_rounds_them() {
    let mut random = crate::testing::random(1);
    for round in 0..20_000 {
        let text = format!("{:.*}", round % 17, 1000.0 * random.normal());
        assert_eq!(
            [&text, &text.replace('.', ",")].map(|text| TableCell::of(text).value(None)),
            [text.parse().ok(); 2]
        );
    }
}

#[test]
fn long_whole_numbers_that_share_a_float_are_different_classes() {
    for start in ["115292150460684697", "-115292150460684697", &"9".repeat(45)] {
        let ids = [6, 7].map(|last| format!("{start}{last}"));
        let text = PLAIN.replacen("cat", &format!("{}.0", ids[0]), 1).replace("cat", &ids[0]).replace("dog", &ids[1]);
        assert_eq!(split_of(&text).schema.classes, ids.map(|id| format!("kind = {id}")));
    }
    for mark in [",", " "] {
        let [first, second] = ["976", "977"].map(|last| format!("\"1 152 921 504 606 846 {last}\"").replace(' ', mark));
        let classes = split_of(&PLAIN.replace("cat", &first).replace("dog", &second)).schema.classes;
        assert_eq!(classes, ["kind = 1152921504606846976", "kind = 1152921504606846977"]);
    }
}

#[test]
fn one_table_reads_the_same_however_it_is_saved() {
    let numbered = |gap: &str| {
        let rows = (1..).zip(PLAIN.lines().skip(1)).map(|(row, line)| format!("\"{row}\",{line}\n"));
        format!("{gap}a,b,kind\n{}", rows.collect::<String>())
    };
    for text in [
        PLAIN.replace(',', ";").replace('.', ","),
        PLAIN.replace(',', "  ").replace('.', ","),
        PLAIN.replace(',', "\t").replace('\n', "\r"),
        PLAIN.replace(',', " | "),
        PLAIN.replace(',', ", ").replace("cat", "\"cat\""),
        PLAIN.replace('\n', ",\r\n"),
        PLAIN.replace("kind\n", "kind\ncm,kg,\n"),
        PLAIN.trim_end().to_owned(),
        format!("# {}# the end\n", PLAIN.replace(',', " ")),
        format!("sep=,\nMy pets,,\nRows,5,\n\n{PLAIN},,\nTotal,23,\n"),
        format!("size,size,\n{PLAIN}"),
        format!("```csv\n{PLAIN}```"),
        numbered(""),
        numbered("id,"),
    ] {
        assert_eq!(split_of(&text), split_of(PLAIN), "{text}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{PLAIN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(open_as(&utf16, Dialect::default()).unwrap().2, open(PLAIN).2);
}

#[test]
fn skipped_rows_have_their_lines_and_reasons() {
    let text = format!("{PLAIN}\n\n1,NA,cat\n1,2,\"d\nog\"\nabout 1,2,cat\n1,2\n1,2,\n").replace('\n', "\r\n");
    let (_, _, selection) = open(&text);
    let skipped: Vec<_> = selection.skipped_rows.iter().map(|row| format!("{}: {}", row.line, row.reason)).collect();
    let expected =
        ["9: \"b\" is missing", "12: \"a\" is not a number", "13: it has 2 cells, not 3", "14: \"kind\" is missing"];
    assert_eq!((selection.rows, selection.skipped, skipped), (6, 4, expected.map(str::to_owned).to_vec()));
}

#[test]
fn a_doubtful_mark_is_asked_about_unless_another_cell_settles_it() {
    let text = "a;b;kind\n1,234;7;x\n2,500;8;z\n";
    assert!(matches!(refusal(text), TableError::Question(TableQuestion::Decimal { line: 2, .. })));
    for (mark, value) in [(DecimalMark::Comma, 1.234), (DecimalMark::Point, 1234.0)] {
        let dialect = Dialect { decimal: Some(mark), ..Dialect::default() };
        assert_eq!(open_as(text.as_bytes(), dialect).unwrap().2.first_row[0], value);
    }
    assert_eq!(["8,5", "8.5"].map(|cell| open(&text.replace('8', cell)).2.first_row[0]), [1.234, 1234.0]);
    assert_eq!(open(&text.replace(',', ".").replace(';', ",")).2.first_row[0], 1.234);
}

#[test]
fn a_doubtful_header_or_label_is_asked_about() {
    for header in ["0,1,2", "a,2020,cat"] {
        let text = format!("{header}\n{}", PLAIN.split_once('\n').unwrap().1);
        assert!(matches!(refusal(&text), TableError::Question(TableQuestion::Header { line: 1, .. })), "{header}");
        let dialect = Dialect { header: Some(true), ..Dialect::default() };
        assert_eq!(open_as(text.as_bytes(), dialect).unwrap().2.first_row, [1.5, -2.0]);
    }
    let two = "a,smoker,sex\n1.5,0,f\n2.5,1,m\n3.5,1,f\n4.5,0,m\n";
    let options = vec![(1, "smoker".to_owned()), (2, "sex".to_owned())];
    assert_eq!(refusal(two), TableQuestion::Label { options }.into());
    assert_eq!(open(&two.replace("smoker", "Target")).1.label, 1);
}

#[test]
fn bad_tables_are_refused_by_cause() {
    for (text, cause) in [
        (" \n", "empty"),
        ("a,b,kind\n", "no rows of a table"),
        ("PK\x03\x04", "workbook"),
        (&PLAIN.replace("dog", "cat"), "only one class"),
        (&PLAIN.replace("5.5", "NaN"), "line 4 has NaN or an infinity in \"b\""),
        (&PLAIN.replace("5.5", "1e999"), "infinity"),
        (&PLAIN.replace("4,", "\"4,"), "quote on line 4"),
        (&PLAIN[..PLAIN.len() - 2], "truncated"),
        (&PLAIN[..PLAIN.len() - 6], "truncated"),
        ("a,b\n1.5,2.5\n3.5,4.5\n5.5,6.5\n", "no column looks like a label"),
        (&format!("a,kind\n{}", "1,x\n".repeat(MAX_ROWS + 1)), "1,000,000 rows"),
        (&"1,".repeat(MAX_COLUMNS + 1), "4,100 columns"),
    ] {
        assert!(refusal(text).to_string().contains(cause), "{cause}: {}", refusal(text));
    }
}

#[test]
fn a_split_is_seeded_stratified_and_capped() {
    let (table, choices, _) =
        open_as(&crate::page::files::SampleTable::Iris.upload().bytes, Dialect::default()).unwrap();
    let counts = |sample: &crate::data::Sample| {
        let setosa = sample.iter().filter(|(input, _)| input[2] < 2.5).count();
        [sample.len(), setosa, sample.iter().filter(|(_, label)| *label).count()]
    };
    let split = table.split(&choices, ALL).unwrap();
    assert_eq!([counts(&split.train), counts(&split.test)], [[120, 40, 40], [30, 10, 10]]);
    assert_eq!(
        [&split.schema.columns[2].name, &split.schema.classes[1], &split.schema.classes[0]],
        ["petal length (cm)", "virginica", "not virginica"]
    );
    let length: f64 = split.train.iter().chain(split.test.iter()).map(|(input, _)| input[0]).sum();
    assert!((length - 876.5).abs() < 1e-9);
    assert_eq!(table.split(&choices, ALL).unwrap(), split);
    assert_ne!(table.split(&choices, SplitOptions { seed: 2, ..ALL }).unwrap().test, split.test);
    let capped = table.split(&choices, SplitOptions { max_points: 30, ..ALL }).unwrap();
    assert_eq!([counts(&capped.train), counts(&capped.test)], [[24, 8, 8], [6, 2, 2]]);
    assert_eq!(table.split(&ColumnChoices { true_classes: Vec::new(), ..choices }, ALL), Err(TableError::OneSide));
}

#[test]
fn no_mutation_of_a_table_panics_or_loses_a_row() {
    let mut opened = 0;
    for (seed, (_, file)) in (0..).zip(mutation::fixtures("tables").into_iter().chain([(String::new(), PLAIN.into())]))
    {
        // Short pieces put more of the damage in the header.
        let lines: Vec<&[u8]> = file.split_inclusive(|&byte| byte == b'\n').collect();
        let short = [&lines[..5], &lines[lines.len() - 6..]].concat().concat();
        for (round, bytes) in mutation::mutations(&short, seed).take(3000).enumerate() {
            let dialect = Dialect { header: [None, None, Some(true), Some(false)][round % 4], ..Dialect::default() };
            let Ok((table, choices, selection)) = open_as(&bytes, dialect) else { continue };
            let split = table.split(&choices, ALL).unwrap();
            assert_eq!(split.train.len() + split.test.len(), selection.rows);
            assert!(split.train.iter().all(|(input, _)| input.iter().all(|value| value.is_finite())));
            assert_eq!(selection.skipped, selection.skipped_rows.len());
            opened += 1;
        }
    }
    assert!(opened > 3000, "{opened}");
}

#[test]
fn what_may_be_misread_is_asked_or_noted() {
    let money = "price,b,kind\n€10.000,1.5,p\n€12.500,2.5,q\n€9.000,0.5,q\n";
    assert!(matches!(refusal(money), TableError::Question(TableQuestion::Decimal { .. })));
    for (text, note) in [
        ("a;price;kind\n0.98;1,250;p\n0.5;2,100;q\n0.7;3,000;q\n", "1,250 is read as 1250"),
        ("a,b,kind\n45%,1.5,p\n0.31,2.5,q\n0.7,3.5,q\n", "percent sign"),
        ("a,b,kind\n1.5,,p\n2.5,1.5,p\n3.5,,q\n4.5,2.5,q\n", "cells are missing: \"b\""),
        ("a,b,label\n1.5,1.5,caf\u{e9}\n2.5,1.5,cafe\u{301}\n3.5,0.5,tea\n", "almost alike"),
    ] {
        let (table, _, selection) = open(text);
        assert!([table.preview.notes, selection.notes].concat().concat().contains(note), "{text}");
    }
    assert_eq!(open("a,a,kind\n1.5,2.5,p\n3.5,0.5,q\n").0.preview.columns[1].name, "a (column 1)");
}

#[test]
fn arff_orange_and_single_quotes_give_the_same_table_as_csv() {
    let rows = PLAIN.split_once('\n').unwrap().1;
    let comments = "% 1, 2.5, 3.25\n".repeat(20);
    let arff = format!(
        "{comments}@RELATION pets\n@attribute 'a' real\n@attribute b numeric\n@attribute kind{{cat,dog,eel}}\n"
    );
    for text in [
        format!("{arff}\n@DATA\n{comments}{rows}"),
        format!("{arff}@data\n{}", rows.replace(',', ", ").replace("cat", "'cat' % it's one")).replace('\n', "\r\n"),
        format!("{arff}@data\n{}", rows.replace(',', "\t")),
        format!("a,b,kind\nc,continuous,cat dog\n,,class\n{rows}").replace(',', "\t"),
        format!("a,b,kind\nc,c,d\n\n{rows}"),
        PLAIN.replace("cat", "\"'cat'\""),
        format!("C#a,C#b,cD#kind\n{rows}"),
        format!("'a','b','kind'\n{}", rows.replace("cat", "'cat'")),
    ] {
        assert_eq!(split_of(&text), split_of(PLAIN), "{text}");
    }
    let classes = open(&PLAIN.replace("cat", r"'cat, \'tame\''").replace("dog", "dog's")).2.classes;
    assert_eq!([&classes[0].name, &classes[1].name], ["cat, 'tame'", "dog's"]);
    let (_, choices, selection) = open("w\tsex\tage\tkind\nc\td\tc\td\nmeta\tclass\n1\tf\t2.5\tp\n2\tm\t3.5\tq\n");
    assert_eq!((choices.label, choices.features), (1, vec![2]));
    assert_eq!(selection.notes[1], r#"The header says that these columns are not features: "w"."#);
    assert_eq!(
        open("@relation r\n@attribute sex {f,m}\n@attribute b real\n@attribute c {0,1}\n@data\nf,1.5,0\nm,2,1\n")
            .1
            .label,
        2
    );
    assert!(refusal(format!("{arff}@data\n{{0 1.5, 2 cat}}\n")).to_string().contains("sparse ARFF"));
    let weighted = refusal(format!("{arff}@data\n1.5,2,cat % {{1}}\n2.5,1,dog,{{5}} % heavy\n")).to_string();
    assert!(weighted.contains("line 27 gives its row a weight"), "{weighted}");
    assert!(refusal("+1 1:0.5 3:2\n-1 2:1.5\n").to_string().contains("libsvm"));
}

/// Forty rows, each of a first cell, a measurement and a class.
fn with_first_column(header: &str, cell: impl Fn(u32) -> String) -> String {
    let row = |row: u32| format!("{},{}.5,{}\n", cell(row), row * 7 % 11, ["p", "q"][row as usize % 2]);
    header.to_owned() + &(0..40).map(row).collect::<String>()
}

#[test]
fn row_numbers_ids_and_codes_are_not_features_and_a_note_says_so() {
    let code = |row: u32| (8_000_001 + row * 7919 % 1009).to_string();
    for text in [
        with_first_column("row.names,b,kind\n", |row| (row + 1).to_string()),
        with_first_column("X,b,kind\n", |row| (row + 1 + row / 9).to_string()),
        with_first_column("patientId,b,kind\n", code),
        with_first_column("", code),
        with_first_column("ticket,b,kind\n", |row| format!("{}{}", if row % 4 == 3 { "PC " } else { "" }, code(row))),
    ] {
        let (_, choices, selection) = open(&text);
        assert!(
            choices.features == [1] && selection.rows == 40 && selection.notes[0].contains("not features"),
            "{text}"
        );
    }
    for text in [
        with_first_column("", |row| (100_000 + row * 7919 % 1009 * 100).to_string()),
        with_first_column("hours,b,kind\n", |row| (row + 1).to_string()),
        with_first_column("X,b,kind\n", |row| (row * 13 % 41).to_string()),
    ] {
        assert_eq!(open(&text).1.features, [0, 1], "{text}");
    }
}

#[test]
fn a_measurement_is_no_label_whatever_it_is_called() {
    let measured = |header: &str| with_first_column(header, |row| format!("{row}.25"));
    assert_eq!(open(&measured("output,b,kind\n")).1.label, 2);
    assert!(matches!(refusal(measured("target,b,kind\n")), TableError::Question(TableQuestion::Label { .. })));
    let numbered = format!("1,2,3\n{}", "1.5,p,2.5\n3.5,q,0.5\n".repeat(3));
    assert!(matches!(refusal(numbered), TableError::Question(TableQuestion::Header { line: 1, .. })));
    for header in ["a,kind", "a,label"] {
        let rows: String = (0..600).map(|row| format!("{row}.5,c{}\n", row % 257)).collect();
        assert!(refusal(format!("{header}\n{rows}")).to_string().contains("over 256"), "{header}");
    }
}

#[test]
fn a_count_called_output_beside_two_classes_is_asked_about() {
    let rows: String = (0..60).map(|row| format!("{row}.5,{},{}\n", 100 + row % 13, ["n", "y"][row % 2])).collect();
    let TableError::Question(TableQuestion::Label { options }) = refusal(format!("a,Output,faulty\n{rows}")) else {
        panic!()
    };
    assert_eq!(options, [(1, "Output".to_owned()), (2, "faulty".to_owned())]);
}

#[test]
fn a_title_above_an_arff_header_changes_nothing() {
    let arff =
        "@relation r\n@attribute a real\n@attribute b real\n@attribute c {p,q}\n@data\n1.5,2,p\n2.5,1,q\n3.5,7,p\n";
    for title in ["# from a survey\n", "My data, v2, 2020\n\n"] {
        let (table, choices, _) = open(&format!("{title}{arff}"));
        assert_eq!((table.name(0), table.name(choices.label), &choices.features[..]), ("a", "c", &[0, 1][..]));
    }
}
