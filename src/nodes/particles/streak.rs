use super::pictures::Pictures;
use super::whereabouts::Whereabouts;
use crate::assets::{Placement, SpriteFrame};
use crate::geometry::{Color, Rect, polygon_contains};
use crate::tree::{BlendMode, Blueprint, Brush, Build, Content, Corner, Id, Node, Tree};
use glam::{Vec2, vec2};
use std::collections::VecDeque;
use std::rc::Rc;

/// How many times its width a streak may measure across a sharp turn.
const MITER_LIMIT: f32 = 1.5;
const MOST_POINTS: usize = 16_384;

/// A fading ribbon along the way that its node has come, in the node's colour.
///
/// Make it a child of whatever moves, or move it yourself. It follows its node's pauses and time
/// scale. It has no content size, so it is not hit.
#[derive(Clone, Debug)]
pub struct MotionStreak {
    /// Seconds that each part takes to fade away.
    pub fade: f32,
    /// In the node's own units.
    #[doc(alias = "stroke")]
    pub width: f32,
    /// The share of its width that it has lost at its tail, from 0 to 1. It starts at 0.
    pub taper: f32,
    /// How far the node goes before the ribbon gets another corner. It starts at a fifth of the
    /// width.
    #[doc(alias = "minSeg")]
    pub min_segment: f32,
    /// The space that it is left behind in.
    pub placement: Placement,
    /// A picture whose bottom is at the head and whose top is at the tail. Without one it is solid,
    /// with soft edges.
    pub frame: Option<SpriteFrame>,
    /// Oldest first. The first may have faded already, and the last is the head.
    points: VecDeque<Point>,
    clock: f64,
    whereabouts: Whereabouts,
    pictures: Option<Rc<Pictures>>,
}

#[derive(Clone, Copy, Debug)]
struct Point {
    place: Vec2,
    time: f64,
}

/// A line across the ribbon, in the node's space.
#[derive(Clone, Copy)]
struct Rib {
    ends: [Vec2; 2],
    /// From 0 at the head to 1 where it has faded.
    age: f32,
}

impl MotionStreak {
    /// A ribbon of this width that fades over this many seconds.
    pub fn new(fade: f32, width: f32) -> Self {
        Self {
            fade,
            width,
            taper: 0.0,
            min_segment: width / 5.0,
            placement: Placement::default(),
            frame: None,
            points: VecDeque::new(),
            clock: 0.0,
            whereabouts: Whereabouts::GROUPED,
            pictures: None,
        }
    }

    /// Makes it narrow to a point.
    pub fn tapered(self) -> Self {
        Self { taper: 1.0, ..self }
    }

    /// Sets [`frame`](Self::frame).
    pub fn textured(self, frame: impl Into<SpriteFrame>) -> Self {
        Self { frame: Some(frame.into()), ..self }
    }

    /// Sets [`placement`](Self::placement).
    pub fn placed(self, placement: Placement) -> Self {
        Self { placement, ..self }
    }

    /// Takes the ribbon away, as when the node teleports.
    #[doc(alias = "reset")]
    pub fn clear(&mut self) {
        self.points.clear();
    }

    /// The middle of the ribbon from tail to head, in the node's space.
    pub fn path(&self) -> impl Iterator<Item = Vec2> {
        self.ribs().map(|rib| rib.ends[0].midpoint(rib.ends[1]))
    }

    pub(super) fn show(mut self, tree: &mut Tree, id: Id) {
        self.pictures = Some(tree.commons.get());
        tree.set_content(id, self, BlendMode::Normal);
        tree.keep_advancing(id, advance);
    }

    fn advance(&mut self, whereabouts: Whereabouts, dt: f32) {
        if std::mem::replace(&mut self.whereabouts, whereabouts).placement != self.placement {
            self.clear();
        }
        let start = self.clock;
        self.clock += f64::from(dt);
        let head = Point { place: whereabouts.here(), time: self.clock };
        // All that is left is where it rests, and from there it sets off afresh.
        if self.points.len() == 1 {
            self.points[0].time = start;
        }
        if self.points.back().is_none_or(|last| last.place != head.place) {
            if let Some(before) = self.points.len().checked_sub(2)
                && self.points[before].place.distance(self.points[before + 1].place)
                    < self.min_segment
            {
                self.points.pop_back();
            }
            self.points.push_back(head);
        }
        while self.points.get(1).is_some_and(|next| self.age_of(next) >= 1.0)
            || self.points.len() > MOST_POINTS
        {
            self.points.pop_front();
        }
    }

    fn age_of(&self, point: &Point) -> f32 {
        if self.fade > 0.0 { (self.clock - point.time) as f32 / self.fade } else { 1.0 }
    }

    fn ribs(&self) -> impl Iterator<Item = Rib> {
        let count = if self.points.len() > 1 { self.points.len() } else { 0 };
        let place = |index: usize| self.whereabouts.inside(self.points[index].place);
        (0..count).map(move |index| {
            let (mut middle, mut age) = (place(index), self.age_of(&self.points[index]));
            let next = (index + 1).min(count - 1);
            let arrival = (middle - place(index.saturating_sub(1))).normalize_or_zero();
            let departure = (place(next) - middle).normalize_or_zero();
            if age > 1.0 {
                let gone = (age - 1.0) / (age - self.age_of(&self.points[next]));
                (middle, age) = (middle.lerp(place(next), gone.min(1.0)), 1.0);
            }
            let along = (arrival + departure).normalize_or(arrival);
            let miter = along.dot(arrival).max(along.dot(departure)).recip().min(MITER_LIMIT);
            let half = along.perp() * (miter * self.width / 2.0 * (1.0 - self.taper * age));
            Rib { ends: [middle + half, middle - half], age }
        })
    }

    fn segments(&self) -> impl Iterator<Item = [Rib; 2]> {
        self.ribs()
            .scan(None, |last, rib| Some(last.replace(rib).map(|last| [last, rib])))
            .flatten()
    }
}

fn advance(tree: &mut Tree, id: Id, dt: f32) -> bool {
    let Some(streak) = tree.motion_streak(id) else { return false };
    match Whereabouts::of(tree, id, streak.placement) {
        Some(whereabouts) => tree.motion_streak_mut(id).advance(whereabouts, dt),
        // It may come back anywhere.
        None if !streak.points.is_empty() => tree.motion_streak_mut(id).clear(),
        None => {}
    }
    true
}

impl Content for MotionStreak {
    fn extent(&self, _: Vec2) -> Rect {
        Rect::around(self.ribs().flat_map(|rib| rib.ends))
    }

    fn paint(&self, _: Vec2, brush: &mut Brush) {
        let ribbon = || self.pictures.as_deref().map(Pictures::ribbon);
        let Some(frame) = self.frame.as_ref().or_else(ribbon) else { return };
        let kept = frame.kept_fractions();
        let corners = |Rib { ends, age }| {
            let color = Color::WHITE.with_alpha(((1.0 - age) * 255.0 + 0.5) as u8);
            let texel = |side: usize| frame.texel_at(kept.point_at(vec2(side as f32, age)));
            [0, 1].map(|side| Corner { position: ends[side], texel: texel(side), color })
        };
        let triangles = self.segments().flat_map(|ribs| {
            let [[a, b], [c, d]] = ribs.map(corners);
            [[a, b, c], [b, d, c]]
        });
        brush.triangles(Some(frame.texture()), frame.region, triangles);
    }

    fn covers(&self, _: Vec2, point: Vec2) -> bool {
        self.segments().any(|[Rib { ends: [a, b], .. }, Rib { ends: [c, d], age }]| {
            age <= 0.5 && polygon_contains(&[a, b, d, c], point)
        })
    }
}

impl Build for MotionStreak {
    type Kind = Self;

    fn into_blueprint(self) -> Blueprint<Self> {
        Blueprint::new(Node::GROUP, None).finished_by(|tree, id| self.show(tree, id))
    }
}

impl Tree {
    /// What the node shows, if it is a motion streak.
    #[track_caller]
    pub fn motion_streak<T>(&self, id: Id<T>) -> Option<&MotionStreak> {
        self.content(id.untyped())
    }

    /// A motion streak to change or clear.
    ///
    /// # Panics
    /// If the node is not a motion streak.
    #[track_caller]
    pub fn motion_streak_mut<T>(&mut self, id: Id<T>) -> &mut MotionStreak {
        self.content_mut(id.untyped())
    }
}
