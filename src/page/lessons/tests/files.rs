use super::super::built_in::BUILT_IN;
use super::*;
use crate::data::DataSet;
use crate::io::model::tests::mutation::mutations;
use crate::page::build::HandExample;
use crate::page::lab::link::{self, ShortLink};

/// The complete file that the manual shows.
pub fn example() -> &'static str {
    let guide = include_str!("../../../../docs/teaching.md");
    guide.split("````markdown\n").nth(1).unwrap().split("````").next().unwrap()
}

#[test]
fn every_lesson_reads_back_from_its_own_file_and_its_link() {
    let example = Lesson::read(example()).unwrap();
    assert_eq!((example.steps.len(), example.challenges().len()), (3, 1));
    for lesson in BUILT_IN.iter().map(|(_, lesson)| &**lesson).chain([&example]) {
        assert_eq!(&Lesson::read(&lesson.file()).unwrap(), lesson);
        for position in LessonPosition::start_of(lesson).unwrap().all_steps() {
            let opened = at(&format!("{}).", position.route())).unwrap();
            assert_eq!((&*opened.lesson, opened.index), (lesson, position.index));
        }
        // A step keeps the scene that it took from the one before, wherever it is moved to.
        let reversed = Lesson { steps: lesson.steps.iter().rev().cloned().collect(), ..lesson.clone() };
        assert_eq!(Lesson::read(&reversed.file()).unwrap(), reversed);
    }
}

#[test]
fn a_file_as_editors_save_it_is_the_same_lesson() {
    let text = example().replace("ring", "ring é").replace("data: ring é", "data: ring");
    let clean = Lesson::read(&text).unwrap();
    let wide =
        |order: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(order).collect::<Vec<u8>>();
    let padded = text.replace('\n', "  \n").replace("data:", "  Data :").replace("```scene", "``` Scene");
    let saved = [text.replace('\n', "\r\n"), text.replace('\n', "\r"), format!("\u{feff}\n\n{}", text.trim_end())];
    for bytes in saved.map(String::into_bytes).into_iter().chain([wide(u16::to_le_bytes), wide(u16::to_be_bytes)]) {
        assert_eq!(Lesson::read(&text_of(&bytes)).unwrap(), clean);
    }
    assert_eq!(Lesson::read(&padded).unwrap().challenges(), clean.challenges());
    let legacy = Lesson::read(&text_of(b"# A\n\n## B\nCaf\xe9\n")).unwrap_err();
    assert_eq!(legacy.to_string(), "line 4: a letter here cannot be read: save the file as UTF-8");
}

#[test]
fn an_error_names_its_line() {
    let scene = |lines: &str| format!("# T\n## S\n```scene\n{lines}\n```\n");
    let challenge = |scene_lines: &str, lines: &str| format!("{}```challenge\n{lines}\n```\n", scene(scene_lines));
    let cases = [
        ("Words\n# T".to_owned(), "line 1: a lesson starts with its title"),
        ("# T\n\n# U".to_owned(), "line 3: a lesson has one title"),
        ("# T\n### Answer".to_owned(), "line 2: this belongs in a step"),
        ("# T\n## S\n```scene\nseed: 1\n## U\n```scene\n```".to_owned(), "line 3: this block is never closed"),
        ("# T\n## S\n```scen\nseed: 1\n```".to_owned(), "line 3: \"scen\" is no kind of block"),
        ("# T\nOnly words".to_owned(), "the lesson has no step"),
        (scene("seed: 1\nsede: 2"), "line 5: \"sede\" is not one of: link, view, data"),
        (scene("seed: 1\n\nseed: 2"), "line 6: \"seed\" is given twice"),
        (scene("seed 1"), "line 4: write a name, a colon"),
        (scene("seed: 1\ndata: rign"), "line 5: \"rign\" is not one of: data-i,"),
        (scene("seed: 1\nnoise: 0,2"), "line 5: \"0,2\" is not a number"),
        (scene("seed: 1\npoints: 0"), "line 5: "),
        (scene("seed: 1\nwidths: 4, 999"), "line 5: "),
        (scene("widths: 64, 64\nsteps: 900000"), "line 5: this would take over a minute"),
        (scene("widths: 1\nweights: 1, 2"), "line 5: "),
        (scene("view: digits\nshow: plane"), "line 5: \"show\" has no meaning outside the Lab"),
        (scene("view: digits\ndo: check"), "line 5: \"check\" is not one of: memorised gate"),
        (scene("show: plane\nlink: https://example.org/#v1.AAAAz"), "line 5: this link is cut short"),
        (scene("show: plane\nlink: build.v1.AAAAz"), "line 5: this link is cut short"),
        (scene("link: lessons.wall"), "line 4: the part of the address"),
        (scene("data: blobs\nshow: trees"), "line 5: \"trees\" is not one of"),
        (scene("circuit: grid 4"), "line 4: \"grid 4\" is not"),
        (scene("select: neuron 0 1"), "line 4: \"neuron 0 1\" is not"),
        (challenge("data: ring", "accuracy: 0.97"), "line 7: \"0.97\" is not a percentage"),
        (challenge("view: digits", "most atoms: 3"), "line 6: a challenge needs a scene with points"),
        (challenge("view: build\ndata: xor", "most neurons: 3"), "line 7: a circuit that is built by hand"),
        (challenge("data: ring", "most regions: 3\nleast regions: 4"), "line 6: no network"),
        (challenge("data: ring", "") + "## S\n```challenge\n```", "line 10: each challenge needs a heading of its own"),
        ("# T\n".to_owned() + &"## S\n".repeat(201), "line 202: a lesson may have up to 200 steps"),
        ("# T\n## S\n".to_owned() + &"word ".repeat(200_000), "a lesson may have up to 900 kB"),
    ];
    for (text, start) in cases {
        let message = Lesson::read(&text).unwrap_err().to_string();
        assert!(message.starts_with(start), "{start}\n{message}");
    }
}

#[test]
fn whatever_a_teacher_types_stays_the_words_of_its_step() {
    let typed = [
        "## Not a step\n# Nor a title",
        "```scene\nseed: 9\n```",
        "```\nopen",
        "### Answer\n42",
        "```python\n# code\n```",
    ];
    let mut lesson = Lesson::read(example()).unwrap();
    for words in typed {
        (lesson.title, lesson.summary) = ("Two\n## lines".to_owned(), words.to_owned());
        lesson
            .steps
            .iter_mut()
            .for_each(|step| [step.prose, step.question, step.answer] = [words; 3].map(str::to_owned));
        let read = Lesson::read(&lesson.file()).unwrap();
        assert_eq!((read.title.as_str(), read.steps.len(), read.file()), ("Two ## lines", 3, lesson.file()));
        assert!(
            read.steps
                .iter()
                .zip(&lesson.steps)
                .all(|(read, typed)| read.scene == typed.scene && read.answer.replace('\\', "") == words)
        );
    }
}

#[test]
fn a_damaged_file_is_refused_or_read_and_then_reads_back() {
    let mut read = 0;
    for lesson in mutations(example().as_bytes(), 2).take(1500).filter_map(|bytes| Lesson::read(&text_of(&bytes)).ok())
    {
        assert_eq!(Lesson::read(&lesson.file()).unwrap().file(), lesson.file());
        read += 1;
    }
    assert!(read > 100, "{read}");
}

#[test]
fn a_step_takes_any_views_link_and_a_challenge_keeps_no_answer() {
    let run = trained(super::marking::setup(DataSet::Ring, "3", 1), 50);
    let view = ViewSettings { surface: true, layers: Some(1), ..ViewSettings::default() };
    for place in [link::encode(&run, &view), ShortLink::encode(&run, &view).unwrap()] {
        let scene = LessonScene::of_place(&place).unwrap();
        let opened = scene.run(scene.source.replay().map(|replay| finish(replay.clone().run()))).unwrap().unwrap();
        assert_eq!((opened.network(), &scene.view), (run.network(), &view));
        assert_eq!(scene.showing(&[LabPart::Trees]).cue.parts, [LabPart::Trees]);
        assert_eq!(scene.unsolved().unwrap().source.replay(), Some(&Replay::new(run.setup.clone(), 0)));
    }
    let place = HandExample::Xor.work().link();
    let step = LessonStep::showing(LessonScene::of_place(&place).unwrap());
    assert!(
        !Lesson { steps: vec![LessonStep::showing(step.scene.unsolved().unwrap())], ..Lesson::default() }
            .file()
            .contains(&place)
    );
    let start = LessonPosition::start_of(&Lesson { steps: vec![step], ..Lesson::default() }).unwrap();
    assert_eq!([start.route().place, start.scene_route().place], ["build".to_owned(), place]);
    for place in ["capacity", "capacity.figure-7", "files.iris", "digits.short.readable", "shattering"] {
        assert_eq!(LessonScene::of_place(place).unwrap().source.view_name(), Route::at(place).view());
    }
}
