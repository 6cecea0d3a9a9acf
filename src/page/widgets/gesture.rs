//! Tells clicks, drags and pinches apart, for mouse, pen and touch alike.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, MouseEvent, PointerEvent, WheelEvent};

use crate::base::geometry::{Point, distance};
use crate::page::browser::{find, target_in};
use crate::page::lab::Camera;

/// A press that moves less than this many pixels is a click.
const CLICK_SLOP: f64 = 4.0;

fn listener(event: &Event) -> Option<Element> {
    event.current_target()?.dyn_into().ok()
}

/// Where an event is, in pixels from the top left of the element that listens for it.
pub fn place_in(event: &MouseEvent) -> Point {
    let corner = listener(event)
        .map(|element| element.get_bounding_client_rect())
        .map_or([0.0; 2], |rect| [rect.left(), rect.top()]);
    [f64::from(event.client_x()) - corner[0], f64::from(event.client_y()) - corner[1]]
}

/// The number in `attribute` of the event's target or of its nearest ancestor that has one.
pub fn index_at(event: &Event, attribute: &str) -> Option<usize> {
    target_in(event, &format!("[{attribute}]"))?.get_attribute(attribute)?.parse().ok()
}

/// Moves the keyboard's focus to an element of HTML or SVG, which have the same method for it.
pub fn focus_on(selector: &str) {
    if let Some(element) = find(selector) {
        let _ = element.unchecked_into::<web_sys::HtmlElement>().focus();
    }
}

/// The zoom that a turn of the wheel asks for. A plain turn is left to scroll the page; a trackpad's pinch comes
/// with Ctrl held.
pub fn wheel_zoom(event: &WheelEvent) -> Option<Motion> {
    (event.ctrl_key() || event.meta_key()).then(|| {
        event.prevent_default();
        Motion { pan: [0.0; 2], zoom: libm::exp(-event.delta_y().clamp(-30.0, 30.0) / 100.0), anchor: place_in(event) }
    })
}

/// A change of view in pixels: things move by `pan`, and grow by `zoom` around `anchor`.
#[derive(Clone, Copy)]
pub struct Motion {
    pub pan: Point,
    pub zoom: f64,
    pub anchor: Point,
}

impl Motion {
    /// A zoom about the middle of a picture that is `room` pixels large.
    pub fn zooming(zoom: f64, room: Point) -> Self {
        Self { pan: [0.0; 2], zoom, anchor: room.map(|side| side / 2.0) }
    }

    /// Where this leaves the camera of a drawing that is `room` pixels large.
    pub fn applied_to(self, Camera { centre, scale: before }: Camera, room: Point) -> Camera {
        let Self { pan, zoom, anchor } = self;
        let scale = (before * zoom).clamp(Camera::SCALES[0], Camera::SCALES[1]);
        let centre =
            [0, 1].map(|i| centre[i] + (anchor[i] - room[i] / 2.0) * (1.0 / before - 1.0 / scale) - pan[i] / scale);
        Camera { centre, scale }
    }
}

/// The pointers on a picture, as they drag, pinch or click.
#[derive(Clone, Copy, Default)]
pub struct Gesture {
    /// The pointers that are down, and where each was last.
    pointers: StoredValue<Vec<(i32, Point)>>,
    has_moved: StoredValue<bool>,
    has_pinched: StoredValue<bool>,
}

impl Gesture {
    pub fn press(self, event: &PointerEvent) {
        if event.is_primary() {
            self.pointers.write_value().clear();
            self.has_moved.set_value(false);
        }
        self.has_pinched.set_value(!event.is_primary());
        if event.button() == 0 {
            self.pointers.write_value().push((event.pointer_id(), place_in(event)));
        }
    }

    pub fn release(self, event: &PointerEvent) {
        self.pointers.write_value().retain(|(id, _)| *id != event.pointer_id());
    }

    /// Whether the last press stayed in place.
    pub fn was_click(self) -> bool {
        !self.has_moved.get_value()
    }

    /// Whether a second finger joined the last press.
    pub fn was_pinch(self) -> bool {
        self.has_pinched.get_value()
    }

    /// `None` while the pointer only hovers.
    pub fn follow(self, event: &PointerEvent) -> Option<Motion> {
        if event.buttons() == 0 {
            self.release(event);
        }
        let mut pointers = self.pointers.write_value();
        let here = place_in(event);
        let moved = pointers.iter().position(|(id, _)| *id == event.pointer_id())?;
        let last = pointers[moved].1;
        if self.was_click() && distance(last, here) < CLICK_SLOP {
            return None;
        }
        // Only now, since a captured pointer's click would miss the node under it.
        let _ = listener(event)?.set_pointer_capture(event.pointer_id());
        self.has_moved.set_value(true);
        pointers[moved].1 = here;
        Some(match pointers.iter().find(|(id, _)| *id != event.pointer_id()) {
            Some(&(_, other)) => Motion {
                pan: [0.0; 2],
                zoom: distance(here, other).max(1.0) / distance(last, other).max(1.0),
                anchor: other,
            },
            None => Motion { pan: [here[0] - last[0], here[1] - last[1]], zoom: 1.0, anchor: here },
        })
    }
}
