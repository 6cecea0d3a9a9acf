//! Decides what the Lab's worker does next. It is given one job at a time: while the Lab plays, a stretch of training
//! and an analysis of the result take turns.
//!
//! The scheduler reads no clock and sends nothing. Its owner asks for the [`NextAction`] after every change, carries
//! that out, and tells it when a job or a wait ends.

use std::sync::Arc;

use super::Speed;
use super::frame::FrameRequest;

/// An analysis that takes more milliseconds than this is announced, and dropped as soon as it is out of date.
pub const SLOW_ANALYSIS: f64 = 300.0;
/// The least milliseconds from the start of one stretch of training to the start of the next.
const LEAST_INTERVAL: f64 = 84.0;
/// The least milliseconds that a stretch of training may take.
const LEAST_TRAINING: f64 = 30.0;
/// At full speed, training is stretched until a round with its analysis takes this long: over ten rounds a second.
const FULL_ROUND: f64 = 94.0;

/// How far the Lab has come in getting a run to show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LabPhase {
    /// There is no run: it is being fetched from the browser's storage, or its link was refused.
    Restoring,
    /// The opening example or a short link's run is being trained.
    Opening,
    Open,
}

/// All of the Lab that a decision depends on.
pub struct LabSituation {
    pub phase: LabPhase,
    /// The analysis of the run and the view as they now stand.
    pub wanted: Arc<FrameRequest>,
    /// Whether that analysis is the one on show.
    pub is_current: bool,
    pub is_playing: bool,
    pub speed: Speed,
    /// The time in milliseconds.
    pub now: f64,
}

/// What the scheduler's owner is to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NextAction {
    Wait,
    /// Cancel the job in hand.
    DropJob,
    /// Replay the next part of the run that is being opened.
    Open,
    /// Train for `steps`, but for little more than `milliseconds`. If there is a `rest`, clear
    /// [`Scheduler::is_resting`] after that many milliseconds.
    Train {
        steps: u32,
        milliseconds: f64,
        rest: Option<f64>,
    },
    /// Analyse what is wanted. If that lasts for [`SLOW_ANALYSIS`], call [`Scheduler::mark_slow`].
    Analyse,
}

enum LabJob {
    Opening,
    Training { is_single_step: bool },
    Analysing { request: Arc<FrameRequest>, since: f64, is_slow: bool },
    Repairing { frame: Arc<FrameRequest> },
}

/// The job in hand, and the pace of training.
#[derive(Default)]
pub struct Scheduler {
    job: Option<LabJob>,
    /// An analysis that is not to be begun again unless the user says so.
    pub abandoned: Option<Arc<FrameRequest>>,
    /// Presses of "One step" that are still to be carried out.
    pub steps_wanted: u32,
    /// Whether the chosen speed holds the next stretch of training back.
    pub is_resting: bool,
    last_training: Option<f64>,
    /// The milliseconds that the last stretch at full speed was given.
    full_stretch: f64,
    /// How long the analysis since the last training took. Training gets half as long, so neither starves the other.
    analysis_time: Option<f64>,
}

impl Scheduler {
    /// Chooses what to do, and takes it as begun. Nothing changes if that is to wait.
    pub fn next(&mut self, lab: &LabSituation) -> NextAction {
        match (&self.job, &lab.phase) {
            (Some(job), _) if job.is_wanted(lab) => NextAction::Wait,
            (Some(_), _) => {
                self.drop_job();
                NextAction::DropJob
            }
            (None, LabPhase::Opening) => {
                self.job = Some(LabJob::Opening);
                NextAction::Open
            }
            (None, LabPhase::Open) => self.train_or_analyse(lab),
            (None, _) => NextAction::Wait,
        }
    }

    fn train_or_analyse(&mut self, lab: &LabSituation) -> NextAction {
        let needs_analysis = !lab.is_current && self.abandoned.as_ref() != Some(&lab.wanted);
        let wants_training = self.steps_wanted > 0 || (lab.is_playing && !self.is_resting);
        let has_analysed = self.analysis_time.is_some();
        if wants_training && (has_analysed || !needs_analysis) {
            self.train(lab)
        } else if needs_analysis {
            self.job = Some(LabJob::Analysing { request: lab.wanted.clone(), since: lab.now, is_slow: false });
            NextAction::Analyse
        } else {
            NextAction::Wait
        }
    }

    fn train(&mut self, lab: &LabSituation) -> NextAction {
        let mut milliseconds = self.analysis_time.take().map_or(0.0, |time| time / 2.0).max(LEAST_TRAINING);
        let is_single_step = self.steps_wanted > 0;
        self.job = Some(LabJob::Training { is_single_step });
        if is_single_step {
            self.steps_wanted -= 1;
            return NextAction::Train { steps: 1, milliseconds, rest: None };
        }
        // As many steps as the time since the last stretch is worth, but none for a pause.
        let rate = lab.speed.steps_per_second();
        let interval = LEAST_INTERVAL.max(1000.0 / rate);
        let elapsed = self.last_training.map(|last| lab.now - last).filter(|&elapsed| elapsed < 2.0 * interval);
        let steps = (rate * elapsed.unwrap_or(interval) / 1000.0).round().max(1.0) as u32;
        // The slow speed is for seeing every step, even on a machine that is late.
        let steps = if lab.speed == Speed::Slow { 1 } else { steps };
        if lab.speed == Speed::Full {
            let spare = elapsed.map_or(0.0, |elapsed| FULL_ROUND - elapsed);
            self.full_stretch = (self.full_stretch + spare / 2.0).clamp(LEAST_TRAINING, FULL_ROUND);
            milliseconds = milliseconds.max(self.full_stretch);
        }
        self.last_training = Some(lab.now);
        self.is_resting = true;
        NextAction::Train { steps, milliseconds, rest: Some(interval) }
    }

    /// Takes the place of the job in hand, for as long as the repair's `frame` is the one wanted.
    pub fn begin_repair(&mut self, frame: Arc<FrameRequest>) {
        self.job = Some(LabJob::Repairing { frame });
    }

    /// Notes that the job in hand was answered at the time `now`.
    pub fn finish_job(&mut self, now: f64) {
        if let Some(LabJob::Analysing { since, .. }) = self.job.take() {
            self.analysis_time = Some(now - since);
        }
    }

    /// Notes that the job in hand will not be answered.
    pub fn drop_job(&mut self) {
        self.job = None;
    }

    /// Notes that the analysis in hand has lasted for [`SLOW_ANALYSIS`].
    pub fn mark_slow(&mut self) {
        if let Some(LabJob::Analysing { is_slow, .. }) = &mut self.job {
            *is_slow = true;
        }
    }

    /// Gives up on an analysis, and on the steps that were asked for.
    pub fn abandon(&mut self, request: Arc<FrameRequest>) {
        (self.abandoned, self.steps_wanted) = (Some(request), 0);
    }

    /// Whether there is no job in hand, and no step to take.
    pub fn is_idle(&self) -> bool {
        self.job.is_none() && self.steps_wanted == 0
    }

    /// Whether the job in hand is long enough to announce.
    pub fn is_slow(&self) -> bool {
        matches!(self.job, Some(LabJob::Analysing { is_slow: true, .. } | LabJob::Repairing { .. }))
    }

    /// Whether the job in hand trains a prosthetic.
    pub fn is_repairing(&self) -> bool {
        matches!(self.job, Some(LabJob::Repairing { .. }))
    }
}

impl LabJob {
    fn is_wanted(&self, lab: &LabSituation) -> bool {
        match self {
            Self::Opening => lab.phase == LabPhase::Opening,
            Self::Training { is_single_step } => lab.is_playing || *is_single_step,
            // A quick analysis is shown even if it is out of date, so that dragging moves the pictures.
            Self::Analysing { request, is_slow, .. } => !is_slow || *request == lab.wanted,
            Self::Repairing { frame } => *frame == lab.wanted,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::NextAction::{Analyse, DropJob, Open, Train, Wait};
    use super::*;
    use crate::page::lab::{Run, RunSetup, ViewSettings};

    /// A paused Lab that shows its run.
    fn settled() -> LabSituation {
        let run = Run::untrained(RunSetup::opening());
        let wanted = Arc::new(ViewSettings::default().question(&run, 64, false));
        LabSituation {
            phase: LabPhase::Open,
            wanted,
            is_current: true,
            is_playing: false,
            speed: Speed::Fast,
            now: 0.0,
        }
    }

    fn change(lab: &mut LabSituation) {
        Arc::make_mut(&mut lab.wanted).step += 1;
        lab.is_current = false;
    }

    #[test]
    fn a_run_is_replayed_only_while_it_is_being_opened() {
        let mut scheduler = Scheduler::default();
        let mut lab = LabSituation { phase: LabPhase::Restoring, is_current: false, ..settled() };
        assert_eq!(scheduler.next(&lab), Wait);
        lab.phase = LabPhase::Opening;
        assert_eq!([scheduler.next(&lab), scheduler.next(&lab)], [Open, Wait]);
        scheduler.finish_job(1.0);
        assert_eq!(scheduler.next(&lab), Open);
        lab.phase = LabPhase::Restoring;
        assert_eq!([scheduler.next(&lab), scheduler.next(&lab)], [DropJob, Wait]);
    }

    #[test]
    fn training_and_analysis_take_turns_and_share_the_time() {
        let mut scheduler = Scheduler::default();
        let mut lab = LabSituation { is_playing: true, ..settled() };
        assert_eq!(scheduler.next(&lab), Train { steps: 84, milliseconds: 30.0, rest: Some(84.0) });
        scheduler.finish_job(20.0);
        scheduler.is_resting = false;
        change(&mut lab);
        lab.now = 20.0;
        assert_eq!(scheduler.next(&lab), Analyse);
        scheduler.finish_job(140.0);
        change(&mut lab);
        lab.now = 140.0;
        assert_eq!(scheduler.next(&lab), Train { steps: 140, milliseconds: 60.0, rest: Some(84.0) });
        lab.is_playing = false;
        assert_eq!([scheduler.next(&lab), scheduler.next(&lab)], [DropJob, Analyse]);
    }

    #[test]
    fn at_full_speed_training_takes_all_of_a_round_that_the_rest_leaves() {
        let mut scheduler = Scheduler::default();
        let mut lab = LabSituation { is_playing: true, speed: Speed::Full, ..settled() };
        let mut last = 0.0;
        for _ in 0..20 {
            let Train { milliseconds, .. } = scheduler.next(&lab) else { panic!("it should train") };
            last = milliseconds;
            lab.now += LEAST_INTERVAL.max(milliseconds + 20.0);
            scheduler.finish_job(lab.now);
            scheduler.is_resting = false;
        }
        assert!((last + 20.0 - FULL_ROUND).abs() < 1.0, "{last}");
    }

    #[test]
    fn the_speed_sets_the_pace_and_a_pause_earns_no_steps() {
        for (speed, steps, rest) in [(Speed::Slow, 1, 100.0), (Speed::Normal, 8, 84.0), (Speed::Full, u32::MAX, 84.0)] {
            let mut scheduler = Scheduler::default();
            let mut lab = LabSituation { is_playing: true, speed, ..settled() };
            for now in [0.0, 60_000.0] {
                lab.now = now;
                assert_eq!(scheduler.next(&lab), Train { steps, milliseconds: 30.0, rest: Some(rest) });
                scheduler.finish_job(now);
                assert_eq!(scheduler.next(&lab), Wait);
                scheduler.is_resting = false;
            }
        }
    }

    #[test]
    fn the_slow_speed_skips_no_step_when_it_is_late() {
        let mut scheduler = Scheduler::default();
        for now in [0.0, 190.0] {
            let lab = LabSituation { is_playing: true, speed: Speed::Slow, now, ..settled() };
            assert!(matches!(scheduler.next(&lab), Train { steps: 1, .. }));
            scheduler.finish_job(now);
            scheduler.is_resting = false;
        }
    }

    #[test]
    fn each_single_step_is_taken_while_paused() {
        let mut scheduler = Scheduler::default();
        let lab = settled();
        scheduler.steps_wanted = 2;
        for _ in 0..2 {
            assert!(!scheduler.is_idle());
            assert_eq!(scheduler.next(&lab), Train { steps: 1, milliseconds: 30.0, rest: None });
            assert_eq!(scheduler.next(&lab), Wait);
            scheduler.finish_job(0.0);
        }
        assert!(scheduler.is_idle());
    }

    #[test]
    fn an_analysis_is_dropped_only_when_it_is_both_slow_and_out_of_date() {
        let mut scheduler = Scheduler::default();
        let mut lab = LabSituation { is_current: false, ..settled() };
        assert_eq!(scheduler.next(&lab), Analyse);
        change(&mut lab);
        assert_eq!(scheduler.next(&lab), Wait);
        scheduler.mark_slow();
        assert_eq!([scheduler.next(&lab), scheduler.next(&lab)], [DropJob, Analyse]);
        assert!(!scheduler.is_slow());
        scheduler.mark_slow();
        assert_eq!(scheduler.next(&lab), Wait);
        assert!(scheduler.is_slow());
    }

    #[test]
    fn an_abandoned_analysis_waits_for_a_retry_or_a_change() {
        let resumes: [fn(&mut Scheduler, &mut _); 2] =
            [|scheduler, _| scheduler.abandoned = None, |_, lab| change(lab)];
        for resume in resumes {
            let mut scheduler = Scheduler::default();
            let mut lab = LabSituation { is_current: false, ..settled() };
            scheduler.steps_wanted = 1;
            scheduler.abandon(lab.wanted.clone());
            assert_eq!(scheduler.next(&lab), Wait);
            resume(&mut scheduler, &mut lab);
            assert_eq!(scheduler.next(&lab), Analyse);
        }
    }

    #[test]
    fn a_repair_is_announced_at_once_and_ends_with_its_frame() {
        let mut scheduler = Scheduler::default();
        let mut lab = settled();
        scheduler.begin_repair(lab.wanted.clone());
        assert!(scheduler.is_slow() && scheduler.is_repairing());
        assert_eq!(scheduler.next(&lab), Wait);
        change(&mut lab);
        assert_eq!(scheduler.next(&lab), DropJob);
    }
}
