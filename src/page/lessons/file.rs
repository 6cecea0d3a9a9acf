//! A lesson as a Markdown file. See docs/formats.md.
//!
//! Its structure is found line by line, so that an error can name its line. What lies between is prose.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::challenge::{ChallengeError, ChallengeGoals};
use super::lesson::{Lesson, LessonStep};
use super::scene::LessonScene;
use super::scene::settings::{BlockSettings, NamedError, SettingError};
use crate::base::protocol::{FilesWorker, requests};

/// Its link must stay under the longest address.
pub const MAX_LESSON_BYTES: usize = 900_000;
const MAX_STEPS: usize = 200;
const SCENE: &str = "scene";
const CHALLENGE: &str = "challenge";

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum LessonError {
    #[error("line {0}: {1}")]
    At(usize, LineFault),
    #[error("a lesson may have up to 900 kB: split it, or use scenes with less data")]
    TooLarge,
    #[error("the lesson has no step: each starts with a line such as \"## The first step\"")]
    NoSteps,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum LineFault {
    #[error("a lesson starts with its title, as in \"# Lines and layers\"")]
    NoTitle,
    #[error("a lesson has one title: start a step with \"##\"")]
    SecondTitle,
    #[error("a lesson may have up to 200 steps")]
    TooManySteps,
    #[error("this belongs in a step, which starts with \"##\"")]
    OutsideStep,
    #[error("this step has such a part already")]
    Twice,
    #[error("this block is never closed by a line of three backticks")]
    Unclosed,
    #[error("\"{0}\" is no kind of block: write scene or challenge")]
    Block(String),
    #[error("a letter here cannot be read: save the file as UTF-8")]
    Encoding,
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Challenge(#[from] ChallengeError),
}

requests! {
    FilesWorker;

    /// A file's bytes as text.
    pub struct ReadTextRequest(#[serde(with = "serde_bytes")] pub Vec<u8>);
    async fn serve(self, _) -> String {
        text_of(&self.0)
    }
}

/// UTF-8, or whatever a byte order mark says.
pub fn text_of(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// What a line means outside a block.
#[derive(PartialEq)]
enum LineKind<'a> {
    Title(&'a str),
    Step(&'a str),
    Question,
    Answer,
    /// Its marks, and the word after them.
    Fence(&'a str, &'a str),
    Prose,
}

impl<'a> LineKind<'a> {
    fn of(line: &'a str) -> Self {
        let line = line.trim();
        let mark = line.chars().next().unwrap_or_default();
        let (marks, rest) = line.split_at(line.len() - line.trim_start_matches(mark).len());
        let is_heading = rest.is_empty() || rest.starts_with(char::is_whitespace);
        match (marks, rest.trim()) {
            ("#", title) if is_heading => Self::Title(title),
            ("##", heading) if is_heading => Self::Step(heading),
            ("###", name) if name.eq_ignore_ascii_case("question") => Self::Question,
            ("###", name) if name.eq_ignore_ascii_case("answer") => Self::Answer,
            (_, word) if "`~".contains(mark) && marks.len() >= 3 && !word.contains('`') => Self::Fence(marks, word),
            _ => Self::Prose,
        }
    }
}

/// A block's settings, with the line of each.
#[derive(Default)]
struct ReadBlock {
    line: usize,
    settings: BlockSettings,
    lines: BTreeMap<&'static str, usize>,
}

impl ReadBlock {
    fn of(line: usize, body: &[(usize, &str)], known: &[&'static str]) -> Result<Self, LessonError> {
        let mut block = Self { line, ..Self::default() };
        for &(number, text) in body.iter().filter(|(_, text)| !text.trim().is_empty()) {
            let name = block.settings.add_line(text, known).map_err(|error| LessonError::At(number, error.into()))?;
            block.lines.insert(name, number);
        }
        Ok(block)
    }

    fn error(&self, (name, error): NamedError) -> LessonError {
        LessonError::At(self.lines.get(name.as_str()).copied().unwrap_or(self.line), error.into())
    }
}

/// The text under the title or under a step's heading.
#[derive(Default)]
struct ReadSection {
    line: usize,
    heading: String,
    /// The prose, the question and the answer.
    words: [String; 3],
    /// Which of those is being read.
    part: usize,
    scene: Option<ReadBlock>,
    challenge: Option<ReadBlock>,
}

impl ReadSection {
    fn step(&self, before: Option<&LessonScene>) -> Result<LessonStep, LessonError> {
        let scene = match (&self.scene, before) {
            (None, Some(before)) => before.clone(),
            (block, _) => {
                let blank = ReadBlock::default();
                let block = block.as_ref().unwrap_or(&blank);
                LessonScene::read(block.settings.clone(), before).map_err(|error| block.error(error))?
            }
        };
        let goals = self
            .challenge
            .as_ref()
            .map(|block| ChallengeGoals::read(&block.settings).map_err(|error| block.error(error)));
        let [prose, question, answer] = self.words.each_ref().map(|words| words.trim().to_owned());
        Ok(LessonStep { heading: self.heading.clone(), prose, question, answer, scene, goals: goals.transpose()? })
    }
}

/// The title's section, and then each step's.
fn sections(text: &str) -> Result<Vec<ReadSection>, LessonError> {
    let mut sections = Vec::<ReadSection>::new();
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let mut lines = (1..).zip(text.lines());
    while let Some((number, line)) = lines.next() {
        let refuse = |fault| Err(LessonError::At(number, fault));
        let count = sections.len();
        match (LineKind::of(line), sections.last_mut()) {
            (LineKind::Step(_), _) if count > MAX_STEPS => return refuse(LineFault::TooManySteps),
            (LineKind::Title(heading), None) | (LineKind::Step(heading), Some(_)) => {
                sections.push(ReadSection { line: number, heading: heading.to_owned(), ..ReadSection::default() })
            }
            (_, None) if line.trim().is_empty() => {}
            (_, None) => return refuse(LineFault::NoTitle),
            (LineKind::Title(_), _) => return refuse(LineFault::SecondTitle),
            (LineKind::Question | LineKind::Answer, _) if count == 1 => return refuse(LineFault::OutsideStep),
            (kind @ (LineKind::Question | LineKind::Answer), Some(section)) => {
                section.part = if kind == LineKind::Question { 1 } else { 2 };
                if !section.words[section.part].is_empty() {
                    return refuse(LineFault::Twice);
                }
            }
            (LineKind::Fence(marks, word), Some(section)) => {
                let mut body = Vec::new();
                let closing = loop {
                    match lines.next().ok_or(LessonError::At(number, LineFault::Unclosed))? {
                        (_, line) if matches!(LineKind::of(line), LineKind::Fence(end, "") if end.starts_with(marks)) =>
                        {
                            break line;
                        }
                        // Another block starts, so this one lacks its end.
                        (_, line) if matches!(LineKind::of(line), LineKind::Fence(start, _) if start == marks) => {
                            return refuse(LineFault::Unclosed);
                        }
                        numbered => body.push(numbered),
                    }
                };
                let (place, known) = match word.to_lowercase().as_str() {
                    SCENE => (&mut section.scene, LessonScene::names()),
                    CHALLENGE => (&mut section.challenge, ChallengeGoals::names()),
                    // A slip of the pen would otherwise show the settings to the class as code.
                    _ if is_settings(&body) => return refuse(LineFault::Block(word.to_owned())),
                    _ => {
                        let code = [line].into_iter().chain(body.iter().map(|(_, line)| *line)).chain([closing]);
                        section.words[section.part].extend(code.flat_map(|line| [line, "\n"]));
                        continue;
                    }
                };
                if count == 1 || place.replace(ReadBlock::of(number, &body, &known)?).is_some() {
                    return refuse(if count == 1 { LineFault::OutsideStep } else { LineFault::Twice });
                }
            }
            (LineKind::Prose, Some(section)) => section.words[section.part].extend([line, "\n"]),
        }
    }
    Ok(sections)
}

fn is_settings(body: &[(usize, &str)]) -> bool {
    !body.is_empty() && ReadBlock::of(0, body, &[LessonScene::names(), ChallengeGoals::names()].concat()).is_ok()
}

impl Lesson {
    /// A lesson that a class can be given.
    pub fn read(text: &str) -> Result<Self, LessonError> {
        if let Some(index) = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
            return Err(LessonError::At(index + 1, LineFault::Encoding));
        }
        let (lesson, lines) = Self::with_lines(text)?;
        lesson.check().map_err(|(index, error)| LessonError::At(lines[index], error.into()))?;
        if lesson.steps.is_empty() { Err(LessonError::NoSteps) } else { Ok(lesson) }
    }

    /// One that is still being written, and so may lack steps or have a challenge that cannot be set.
    pub fn read_draft(text: &str) -> Result<Self, LessonError> {
        Ok(Self::with_lines(text)?.0)
    }

    /// With the line of each step's challenge.
    fn with_lines(text: &str) -> Result<(Self, Vec<usize>), LessonError> {
        if text.len() > MAX_LESSON_BYTES {
            return Err(LessonError::TooLarge);
        }
        let sections = sections(text)?;
        let (head, rest) = sections.split_first().ok_or(LessonError::At(1, LineFault::NoTitle))?;
        let mut steps = Vec::<LessonStep>::new();
        for section in rest {
            steps.push(section.step(steps.last().map(|step| &step.scene))?);
        }
        let lines =
            rest.iter().map(|section| section.challenge.as_ref().map_or(section.line, |block| block.line)).collect();
        Ok((Self { title: head.heading.clone(), summary: head.words[0].trim().to_owned(), steps }, lines))
    }

    pub fn file(&self) -> String {
        let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut parts = vec![format!("# {}", one_line(&self.title)), as_prose(&self.summary)];
        for (index, step) in self.steps.iter().enumerate() {
            let before = index.checked_sub(1).map(|before| &self.steps[before].scene);
            parts.extend([
                format!("## {}", one_line(&step.heading)),
                as_prose(&step.prose),
                block(SCENE, &step.scene.written(before)),
            ]);
            parts.extend(step.goals.map(|goals| block(CHALLENGE, &goals.written())));
            for (name, words) in [("Question", &step.question), ("Answer", &step.answer)] {
                parts.extend((!words.trim().is_empty()).then(|| format!("### {name}\n\n{}", as_prose(words))));
            }
        }
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n") + "\n"
    }
}

fn block(kind: &str, settings: &BlockSettings) -> String {
    let mut text = format!("```{kind}\n");
    settings.0.iter().for_each(|(name, value)| _ = writeln!(text, "{name}: {value}"));
    text + "```"
}

/// Words that read back as words. Where a line would be taken for structure, its marks are escaped.
fn as_prose(words: &str) -> String {
    let words = words.replace("\r\n", "\n").replace('\r', "\n").replace(char::REPLACEMENT_CHARACTER, "?");
    let words = words.trim();
    if matches!(sections(&format!("#\n{words}")).as_deref(), Ok([_])) {
        return words.to_owned();
    }
    let escaped = |line: &str| {
        if LineKind::of(line) == LineKind::Prose { line.to_owned() } else { format!("\\{}", line.trim_start()) }
    };
    words.lines().map(escaped).collect::<Vec<_>>().join("\n")
}
