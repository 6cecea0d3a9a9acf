//! What the pointer does in the input space.

use leptos::prelude::*;

use crate::base::geometry::{Bounds, Point, Vertex, distance};
use crate::base::text::sentence;
use crate::data::PointClass;
use crate::network::NeuronId;
use crate::page::lab::ui::context::LabContext;
use crate::page::lab::ui::engine::Engine;
use crate::page::lab::ui::focus::Focus;
use crate::page::lab::ui::state::LabState;
use crate::page::lab::{Subject, ViewSettings};
use crate::page::widgets::Motion;

/// Pixels between the points of a stroke, and the eraser's radius.
const BRUSH: f64 = 13.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Inspect,
    Paint(usize),
    Erase,
}

#[derive(Clone, Copy)]
pub struct ToolState {
    pub tool: RwSignal<Tool>,
    size: ReadSignal<Point>,
    /// Where the stroke in progress last changed something.
    last_dab: StoredValue<Option<Point>>,
    /// The neuron whose line is held, where it was last, and the point that it turns about.
    held: StoredValue<Option<(NeuronId, Point, Option<Point>)>>,
    lab: LabState,
    engine: Engine,
    focus: Focus,
}

impl ToolState {
    pub fn new(size: ReadSignal<Point>) -> Self {
        let LabContext { lab, engine, focus } = expect_context();
        let (last_dab, held) = Default::default();
        Self { tool: RwSignal::new(Tool::Inspect), size, last_dab, held, lab, engine, focus }
    }

    /// The surface cannot be painted, so a tool and a picture are chosen together.
    pub fn choose(self, tool: Tool, shows_surface: bool) {
        self.tool.set(tool);
        self.lab.view.write().surface = shows_surface;
    }

    fn point_at(self, [x, y]: Point) -> Point {
        let size = self.size.get();
        self.focus.window.get().at([x / size[0], 1.0 - y / size[1]])
    }

    /// Moves the view to the probe, if that is out of it.
    pub fn find_probe(self) {
        let (pixel, size) = (self.probe_pixel(), self.size.get());
        if !self.focus.window.get().contains(self.focus.probe.get()) {
            self.move_view(Motion { pan: [0, 1].map(|axis| size[axis] / 2.0 - pixel[axis]), zoom: 1.0, anchor: pixel });
        }
    }

    pub fn move_view(self, Motion { pan, zoom, anchor }: Motion) {
        let from = self.point_at(pan);
        let to = self.point_at([0.0; 2]);
        let window = self.focus.window.get().scaled(1.0 / zoom, self.point_at(anchor));
        self.show(window.moved([to[0] - from[0], to[1] - from[1]]));
    }

    /// Zooms about the middle, also while the surface has the plane's place.
    pub fn zoom(self, factor: f64) {
        let window = self.focus.window.get();
        self.show(window.scaled(1.0 / factor, window.centre()));
    }

    fn show(self, window: Bounds) {
        if ViewSettings::can_show(&window) {
            self.lab.view.write().window = Some(window);
        }
    }

    pub fn move_probe(self, pixel: Point) {
        let size = self.size.get();
        let probe = self.point_at([0, 1].map(|axis| pixel[axis].clamp(0.5, size[axis] - 0.5)));
        self.focus.select(Some(Subject::Probe));
        self.lab.view.write().probe = Some(probe);
    }

    pub fn probe_pixel(self) -> Point {
        self.focus.window.get().pixel(self.focus.probe.get(), self.size.get())
    }

    pub fn hover(self, pixel: Point) {
        let frame = self.engine.frame.get().filter(|_| self.tool.get() == Tool::Inspect);
        let (point, window) = (self.point_at(pixel), self.focus.window.get());
        self.focus.hover(frame.and_then(|frame| frame.mark_near(point, &window, self.size.get())));
    }

    /// Uses the chosen tool at one place.
    pub fn click(self, pixel: Point) {
        if self.tool.get() != Tool::Inspect {
            return self.dab(pixel);
        }
        let layers = self.lab.view.read().layers.unwrap_or(usize::MAX);
        let (point, window) = (self.point_at(pixel), self.focus.window.get());
        self.focus.toggle(
            self.engine.frame.get().and_then(|frame| frame.subject_at(point, &window, self.size.get(), layers)),
        );
    }

    /// Takes hold of the selected first-layer neuron's line, if that is at a pixel. Held near the picture's middle it
    /// slides, and farther out it turns.
    pub fn grip(self, pixel: Point) {
        let found = || {
            let Some(Subject::Neuron(neuron)) = self.lab.view.read().selected else { return None };
            let line = self.lab.history.read().run().line_of(neuron)?;
            let size = self.focus.window.get().size();
            let slopes = [line.a * size[0] / self.size.get()[0], -line.b * size[1] / self.size.get()[1]];
            let onto = |pixel: Point| {
                let share = line.at(Vertex::at(self.point_at(pixel))) / (slopes[0] * slopes[0] + slopes[1] * slopes[1]);
                [pixel[0] - share * slopes[0], pixel[1] - share * slopes[1]]
            };
            let middle = onto(self.size.get().map(|side| side / 2.0));
            let shorter_side = self.size.get()[0].min(self.size.get()[1]);
            let pivot = (distance(middle, pixel) > shorter_side / 5.0).then(|| self.point_at(middle));
            (distance(onto(pixel), pixel) < BRUSH).then(|| (neuron, self.point_at(pixel), pivot))
        };
        self.held.set_value(found());
    }

    /// Moves the held line, and tells whether there is one.
    pub fn pull(self, pixel: Point) -> bool {
        let Some((neuron, from, pivot)) = self.held.get_value() else { return false };
        let to = self.point_at(pixel);
        let network = self.lab.history.read().run().with_line_pulled(neuron, [from, to], pivot);
        if let Some(network) = network {
            self.lab.playing.set(false);
            self.focus.hover(None);
            self.lab.change().drag_network(network, self.last_dab.get_value().is_some());
            self.last_dab.set_value(Some(pixel));
            self.held.set_value(Some((neuron, to, pivot)));
        }
        true
    }

    pub fn begin_stroke(self) {
        self.last_dab.set_value(None);
    }

    pub fn dab(self, pixel: Point) {
        let last = self.last_dab.get_value();
        let (size, window, run) = (self.size.get(), self.focus.window.get(), self.lab.run());
        let has_room = last.is_none_or(|last| distance(last, pixel) >= BRUSH) && window.contains(self.point_at(pixel));
        let is_touched = |point| distance(window.pixel(point, size), pixel) <= BRUSH;
        let painting = match self.tool.get() {
            Tool::Paint(class) if has_room => {
                let [x, y] = self.point_at(pixel);
                run.painting().with_point([x, if run.units().has_one_input { 0.0 } else { y }], PointClass(class))
            }
            Tool::Erase => Ok(run.painting().without(&run.setup.data, is_touched)),
            _ => return,
        };
        match painting {
            Ok(painting) if painting == *run.painting() => {}
            Ok(painting) => {
                self.lab.change().paint(painting, last.is_some());
                self.last_dab.set_value(Some(pixel));
            }
            Err(error) => self.lab.notices.warn(sentence(error)),
        }
    }
}
