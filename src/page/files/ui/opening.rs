//! How files come to be open. Drops add up, in their order, and a file that cannot be used changes nothing.

use std::sync::Arc;

use js_sys::Uint8Array;
use leptos::prelude::*;
use web_sys::File;

use super::model::LOWEST_WINS;
use super::state::{Arrival, FilesState, OpenedModel, OpenedTable, RefusedFiles};
use crate::analysis::Rigour;
use crate::io::link::unseal;
use crate::io::model::ModelAnswers;
use crate::io::rule_link;
use crate::page::browser::scroll_to_top;
use crate::page::files::asking::{ACAS_PLACE, Asking, OpenAskingRequest, ReadSpecRequest, is_asking_place};
use crate::page::files::{
    FileRefusal, OpenFilesRequest, OpenedFile, PairRefusal, PairRequest, RuleWorkspace, SampleTable, Upload, too_large,
};
use crate::page::route::Route;
use crate::page::workers::client::WorkerClient;
use crate::page::workers::task::TaskError;

impl RefusedFiles {
    fn new(name: String, refusal: FileRefusal) -> Self {
        Self { name, refusal, uploads: Vec::new(), answers: ModelAnswers::default() }
    }
}

type Opening = Result<Option<RefusedFiles>, TaskError>;

impl FilesState {
    /// Opens files from the browser.
    pub fn open_files(self, files: Vec<File>) {
        let Some(name) = files.first().map(File::name) else { return };
        match too_large(files.iter().map(|file| file.size()).sum()) {
            Some(refusal) => self.refuse(RefusedFiles::new(name, refusal)),
            None => self.open(Arrival::Files(files)),
        }
    }

    /// Opens a file that is already in memory.
    pub fn open_bytes(self, name: &str, bytes: Vec<u8>) {
        self.open(Arrival::Read(vec![Arc::new(Upload { name: name.to_owned(), bytes })], ModelAnswers::default()));
    }

    /// Opens one of the page's own tables.
    pub fn open_sample(self, sample: SampleTable) {
        self.reader.cancel();
        self.open(Arrival::Sample(sample));
    }

    /// Opens the sample network, or the question of a link.
    pub fn open_asking(self, place: &str) {
        self.reader.cancel();
        self.open(Arrival::Asking(place.to_owned()));
    }

    /// Opens the refused model again, with one more answer.
    pub fn open_answered(self, answer: impl FnOnce(&mut ModelAnswers)) {
        let Some(RefusedFiles { uploads, mut answers, .. }) = self.refused.get_untracked() else { return };
        answer(&mut answers);
        self.open(Arrival::Read(uploads, answers));
    }

    /// Shows a refused table after all, so that other columns can be chosen.
    pub fn open_refused_table(self) {
        if let Some(RefusedFiles { refusal: FileRefusal { table: Some(reading), .. }, uploads, .. }) =
            self.refused.get_untracked()
        {
            self.show_table(OpenedTable { upload: uploads[0].clone(), reading: *reading, sample: None });
        }
    }

    /// Opens the study, the rule, the question or the table that a fragment names.
    pub fn follow_address(self, fragment: &str) {
        let refuse = |error| self.refuse(RefusedFiles::new("The link".to_owned(), FileRefusal::new(error)));
        let sample = SampleTable::ALL.into_iter().find(|sample| fragment.strip_prefix("files.") == Some(sample.name()));
        if let Some(sealed) = fragment.strip_prefix(rule_link::PREFIX) {
            return rule_link::read(sealed).map_or_else(refuse, |rule| self.show_linked(rule));
        }
        match fragment.strip_prefix(RuleWorkspace::PREFIX).map(unseal) {
            // A file that was just dropped comes first.
            Some(_) if self.reader.is_busy.get_untracked() => {}
            None if is_asking_place(fragment) && !self.reader.is_busy.get_untracked() => self.open_asking(fragment),
            Some(Ok(bytes)) => self.open_bytes("saved.json", bytes),
            Some(Err(error)) => refuse(error),
            None => sample.into_iter().for_each(|sample| self.open_sample(sample)),
        }
    }

    /// Starting the reader anew stops it, so an arrival stays in line until it is done.
    fn open(self, arrival: Arrival) {
        if !self.reader.is_busy.get_untracked() {
            self.arrivals.write_value().clear();
        }
        self.arrivals.write_value().push_back(arrival);
        self.reader.run(async move {
            let mut refused = None;
            while let Some(arrival) = self.arrivals.with_value(|line| line.front().cloned()) {
                refused = self.take_in(arrival).await?.or(refused);
                self.arrivals.write_value().pop_front();
                refused.iter().for_each(|refused| self.refuse(refused.clone()));
            }
            Ok(())
        });
    }

    async fn take_in(self, arrival: Arrival) -> Opening {
        let files = match arrival {
            Arrival::Files(files) => files,
            Arrival::Read(uploads, answers) => return self.read_all(uploads, answers).await,
            Arrival::Asking(place) => return self.read_asking(place).await,
            Arrival::Sample(sample) => {
                let upload = WorkerClient::default().ask(&sample).await?;
                return self.read(vec![Arc::new(upload)], ModelAnswers::default(), Some(sample)).await;
            }
        };
        let mut uploads = Vec::new();
        for file in files {
            let Ok(content) = file.array_buffer().await else {
                let cause = "the browser could not read it: if it is a folder, open the files inside";
                return Ok(Some(RefusedFiles::new(file.name(), FileRefusal::new(cause))));
            };
            uploads.push(Arc::new(Upload { name: file.name(), bytes: Uint8Array::new(&content).to_vec() }));
        }
        if let Some(earlier) = &*self.refused.read_untracked()
            && uploads.iter().all(|upload| earlier.refusal.missing.contains(&upload.name))
        {
            uploads.splice(..0, earlier.uploads.iter().cloned());
        }
        self.read_all(uploads, ModelAnswers::default()).await
    }

    async fn read_asking(self, place: String) -> Opening {
        let is_sample = place == ACAS_PLACE;
        let asking = match WorkerClient::default().ask(&OpenAskingRequest(place)).await? {
            Ok(asking) => asking,
            Err(cause) => return Ok(Some(RefusedFiles::new("The link".to_owned(), FileRefusal::new(cause)))),
        };
        self.begin_document(None);
        if is_sample {
            self.controller.rename_place(ACAS_PLACE.to_owned());
        }
        self.close_files();
        self.show_workspace(None);
        self.ask(asking);
        Ok(None)
    }

    /// A question may come together with its model, and then waits for it.
    async fn read_all(self, uploads: Vec<Arc<Upload>>, answers: ModelAnswers) -> Opening {
        let (questions, rest): (Vec<_>, Vec<_>) = uploads.iter().cloned().partition(|upload| upload.is_question());
        let refused = if rest.is_empty() { None } else { self.read_pair(rest, answers).await? };
        let cause = match (refused, &questions[..]) {
            (Some(refused), []) => return Ok(Some(refused)),
            (Some(refused), _) => return Ok(Some(RefusedFiles { uploads, ..refused })),
            (None, []) => return Ok(None),
            (None, [question]) => self.read_question(question).await?,
            (None, _) => Some(FileRefusal::new("open one VNN-LIB file at a time")),
        };
        Ok(cause.map(|cause| RefusedFiles::new(questions[0].name.clone(), cause)))
    }

    /// Puts a VNN-LIB file to the model that is open, unless it is refused.
    async fn read_question(self, upload: &Upload) -> Result<Option<FileRefusal>, TaskError> {
        let Some(opened) = self.model.get_untracked() else {
            return Ok(Some(FileRefusal::new("a VNN-LIB file asks about a model's file: drop the two together")));
        };
        let request = ReadSpecRequest { bytes: upload.bytes.clone(), scale: opened.model.output_scale };
        let question = match WorkerClient::default().ask(&request).await? {
            Ok(question) => question,
            Err(cause) => return Ok(Some(FileRefusal::new(cause))),
        };
        let asking = Asking::of(opened.name.clone(), opened.model.classifier.clone(), question);
        if let Err(cause) = asking.inquiry(Rigour::Careful) {
            return Ok(Some(FileRefusal::new(cause)));
        }
        let lowest_wins = self.choices.read_untracked().get(LOWEST_WINS).is_some_and(|json| json == "true");
        self.refused.set(None);
        self.ask(if lowest_wins { asking.with_outputs_negated() } else { asking });
        Ok(None)
    }

    /// A model's table may come together with it, and then waits for it.
    async fn read_pair(self, uploads: Vec<Arc<Upload>>, answers: ModelAnswers) -> Opening {
        let (tables, rest): (Vec<_>, Vec<_>) = uploads.iter().cloned().partition(|upload| upload.is_table());
        if tables.len() != 1 || rest.is_empty() {
            return self.read(uploads, answers, None).await;
        }
        match self.read(rest, answers, None).await? {
            Some(refused) => Ok(Some(RefusedFiles { uploads, ..refused })),
            None => self.read(tables, ModelAnswers::default(), None).await,
        }
    }

    async fn read(self, uploads: Vec<Arc<Upload>>, answers: ModelAnswers, sample: Option<SampleTable>) -> Opening {
        let main = uploads.iter().find(|upload| !upload.name.ends_with(".data")).unwrap_or(&uploads[0]).clone();
        let name = main.name.clone();
        let request = OpenFilesRequest { uploads, answers };
        // A large file leaves much memory behind, so each has a worker of its own.
        match WorkerClient::default().ask(&request).await? {
            Ok(OpenedFile::Table(reading)) => self.show_table(OpenedTable { upload: main, reading: *reading, sample }),
            Ok(OpenedFile::Model(model)) => {
                self.open_refused_table();
                self.show_model(OpenedModel { name, model: Arc::new(model) });
            }
            Ok(OpenedFile::Workspace(workspace)) => {
                self.refused.set(None);
                let (run, view) = workspace.open().map_err(TaskError::permanent)?;
                self.lab.go_with(run, view);
            }
            Ok(OpenedFile::Study(workspace)) => self.show_saved(workspace),
            Ok(OpenedFile::Rule(rule)) => {
                self.begin_document(None);
                self.show_linked(*rule);
            }
            Ok(OpenedFile::Digits(fragment)) => {
                self.refused.set(None);
                self.controller.go(Route::at(fragment));
            }
            Err(mut refusal) => {
                // Beside a model, a table needs no label.
                if let (Some(reading), Some(model)) = (refusal.table.clone(), self.model.get_untracked()) {
                    let pairing = PairRequest::new(model.name.clone(), model.model.clone(), main.clone());
                    let Err(PairRefusal { cause, question: None }) = WorkerClient::default().ask(&pairing).await?
                    else {
                        self.show_table(OpenedTable { upload: main, reading: *reading, sample });
                        return Ok(None);
                    };
                    refusal.cause = cause;
                }
                return Ok(Some(RefusedFiles { name, refusal, uploads: request.uploads, answers: request.answers }));
            }
        }
        Ok(None)
    }

    fn refuse(self, refused: RefusedFiles) {
        self.refused.set(Some(refused));
        scroll_to_top();
    }
}
