//! The ways from a table to the Lab with all its classes.

use super::request::SplitTableRequest;
use super::{ReadOptions, SampleTable, TableReading};
use crate::base::protocol::{FilesWorker, JobContext, Request, requests};
use crate::io::table::{Dialect, SplitOptions, Table, TableError, TrainTestSplit};
use crate::page::lab::{Run, ViewSettings, Workspace};

/// Divides a table's chosen columns into training rows and test rows, with every class apart.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct SplitClassesRequest(pub SplitTableRequest);

impl Request for SplitClassesRequest {
    type Response = Result<TrainTestSplit, TableError>;
    type Worker = FilesWorker;
    const NAME: &str = "SplitClasses";

    async fn serve(self, _: JobContext) -> Self::Response {
        let SplitTableRequest { upload, dialect, choices } = &self.0;
        Table::read(&upload.bytes, *dialect)?.split_classes(choices, SplitOptions::LAB)
    }
}

requests! {
    FilesWorker;

    /// An untrained run on two of the columns of one of the page's own tables.
    pub struct SampleRunRequest(pub SampleTable, pub [usize; 2]);
    async fn serve(self, _) -> Workspace {
        const SOUND: &str = "the page's own tables are sound";
        let upload = self.0.upload();
        let options = ReadOptions { features: Some(self.1.into()), ..ReadOptions::default() };
        let choices = TableReading::of(&upload.bytes, &options).choices.expect(SOUND);
        let table = Table::read(&upload.bytes, Dialect::default()).expect(SOUND);
        let split = table.split_classes(&choices, SplitOptions::LAB).expect(SOUND);
        let run = Run::on_table(&upload.name, &split.schema, &split.train, &split.test).expect(SOUND);
        Workspace::of(&run, &ViewSettings::fresh())
    }
}

impl SampleRunRequest {
    /// The length and the width of a petal.
    pub const IRIS: Self = Self(SampleTable::Iris, [2, 3]);
    /// The length of a bill and of a flipper.
    pub const PENGUINS: Self = Self(SampleTable::Penguins, [2, 4]);
}
