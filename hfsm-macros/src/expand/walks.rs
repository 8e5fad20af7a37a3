//! The walks: for each region and job, a function that calls the region's state and descends.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::calls::{Among, Callback};
use super::{Expansion, number, region_number, state_id};
use crate::layout::At;
use crate::model::Kind;

/// What a walk does with the states that it reaches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Job {
    /// `update` and `transition`, outermost first.
    Step,
    /// `update` alone, below a head that has silenced its sub-states.
    Update,
    /// `react`, until the event is handled.
    React,
    Query,
    /// `leave_guard`, innermost first, until a guard does anything.
    AskLeave,
    /// `substitute`, outermost first, until a guard does anything.
    AskEnter,
    Leave,
    Enter,
}

impl Job {
    pub(super) fn verb(self) -> &'static str {
        match self {
            Self::Step => "step",
            Self::Update => "update",
            Self::React => "react",
            Self::Query => "query",
            Self::AskLeave => "ask_leave",
            Self::AskEnter => "ask_enter",
            Self::Leave => "leave",
            Self::Enter => "enter",
        }
    }

    fn answers(self) -> bool {
        matches!(self, Self::Step | Self::React | Self::AskLeave | Self::AskEnter)
    }
}

impl Expansion<'_> {
    pub(super) fn walks(&self) -> TokenStream {
        use Job::{AskEnter, AskLeave, Enter, Leave, Query, React, Step, Update};
        let functions = self.layout.all().map(|region| {
            let jobs = [Step, Update, React, Query, AskLeave, AskEnter, Leave, Enter];
            let jobs = jobs.into_iter().filter(|&job| self.needs(job, region));
            let (walks, mixins) = (jobs.map(|job| self.function(job, region)), self.mixins(region));
            quote!(#(#walks)* #mixins)
        });
        quote!(#(#functions)*)
    }

    fn needs(&self, job: Job, region: At) -> bool {
        let mut heads = self.machine.ancestors(self.layout.children(region)[0]);
        match job {
            Job::Update => heads.any(|head| self.state(head).is_some()),
            Job::Query => self.machine.options.query.is_some(),
            _ => true,
        }
    }

    /// The name of one of the functions of `region`. A branch is called after its one state.
    pub(super) fn name(&self, verb: &str, region: At) -> Ident {
        match region.map(|region| &self.layout.regions[region]) {
            None => format_ident!("{verb}_root"),
            Some(region) if region.is_branch => {
                format_ident!("{verb}_{}", self.field(region.children[0]))
            }
            Some(region) => format_ident!("{verb}_in_{}", self.field(region.head)),
        }
    }

    /// Calls the function of `region`.
    pub(super) fn walk(&self, job: Job, region: At) -> TokenStream {
        let (walks, name) = (&self.walks, self.name(job.verb(), region));
        let argument = match job {
            Job::Step | Job::Update => quote!(),
            Job::React => quote!(event,),
            Job::Query => quote!(query,),
            Job::AskLeave | Job::AskEnter => quote!(asking,),
            Job::Leave | Job::Enter => quote!(journey,),
        };
        quote!(#walks::#name(m, #argument context))
    }

    fn function(&self, job: Job, region: At) -> TokenStream {
        let Self { ty, named_context: context, .. } = self;
        let parameter = match job {
            Job::Step | Job::Update => quote!(),
            Job::React => quote!(event: &<#ty as __api::Machine>::Event<'__e>,),
            Job::Query => quote!(query: &mut <#ty as __api::Machine>::Query<'__e>,),
            Job::AskLeave | Job::AskEnter => quote!(asking: &mut __hfsm::Asking<#ty>,),
            Job::Leave | Job::Enter => quote!(journey: &__hfsm::Journey<'_, #ty>,),
        };
        let borrows = matches!(job, Job::React | Job::Query);
        let (lifetime, bound) = borrows.then(|| (quote!(<'__e>), quote!(where #ty: '__e))).unzip();
        let access = if job == Job::Query { quote!(&) } else { quote!(&mut) };
        let answer =
            if job == Job::React { self.react_output() } else { quote!(::core::primitive::bool) };
        let output = job.answers().then(|| quote!(-> #answer));
        let (name, body) = (self.name(job.verb(), region), self.body(job, region));
        let hint = self.walk_hint(matches!(job, Job::Step | Job::Update | Job::React), region);
        quote! {
            #hint
            fn #name #lifetime(
                m: #access __hfsm::Parts<#ty>,
                #parameter
                context: #access (#context),
            ) #output #bound {
                #body
            }
        }
    }

    fn body(&self, job: Job, region: At) -> TokenStream {
        let (index, children) = (region_number(region), self.layout.children(region));
        let before = match job {
            Job::Enter if region.is_none() => quote!(m.store.regions.enter_only(#index);),
            Job::Enter if self.layout.is_single(region) => {
                quote!(m.store.enter_branch(#index, journey);)
            }
            Job::AskEnter if self.machine.chooses() && !self.layout.is_single(region) => {
                quote!(__hfsm::choose(m, #index, true, context);)
            }
            _ => quote!(),
        };
        let child = match job {
            _ if self.layout.is_single(region) => quote!(1),
            Job::Enter => quote!(m.store.regions.enter_next(#index)),
            Job::AskEnter => quote!(m.store.regions.entering(#index)),
            _ if children.len() == 2 && !self.looks_up_child(job) => {
                quote!(m.store.regions.cells.current_of_two(#index))
            }
            _ => quote!(m.store.regions.cells.current(#index)),
        };
        let journey = (job == Job::Enter).then(|| quote!(let entry = &journey.entering(#index);));
        // The leaves share one arm, and in it one handle.
        let (heads, leaves): (Vec<_>, Vec<_>) =
            children.iter().partition(|&&id| !self.layout.places[id].regions.is_empty());
        let arms = heads.iter().chain(leaves.first()).copied().collect::<Vec<_>>();
        let states = self.match_child(&arms, |id| {
            if heads.contains(&id) {
                self.head(job, region, id)
            } else {
                self.own(job, Among { region, ids: &leaves })
            }
        });
        let after = (job == Job::Leave).then(|| quote!(; m.store.regions.leave(#index);));
        quote!(#before let child: ::core::primitive::usize = #child; #journey #states #after)
    }

    /// Whether the job does more with `child` than to `match` on it.
    fn looks_up_child(&self, job: Job) -> bool {
        let has_more = job == Job::Leave && self.scope_slots.count > 0;
        job == Job::AskLeave
            || has_more
            || self.machine.options.observer.is_some()
            || self.machine.completes()
    }

    /// Does `job` for the state `child` alone.
    fn own(&self, job: Job, among: Among<'_>) -> TokenStream {
        let call = |callback| self.call(callback, among);
        match job {
            Job::Step => {
                // For a leaf that is all that the walk does, and a second `match` would slow the build.
                let is_leaf = self.layout.places[among.ids[0]].regions.is_empty();
                let update = if is_leaf && self.needs(Job::Update, among.region) {
                    let walk = self.walk(Job::Update, among.region);
                    quote!({ #walk; })
                } else {
                    call(Callback::Update)
                };
                let transition = call(Callback::Transition);
                // Mixins and an observer come between the two callbacks, which then take a `match` each.
                let (walks, mixed) = (&self.walks, self.has_mixins(among.region));
                let apart = if self.machine.options.observer.is_some() {
                    quote!(true)
                } else {
                    quote!(#walks::#mixed)
                };
                quote!({ if #apart #update let updates = !#apart; #transition })
            }
            Job::Update => call(Callback::Update),
            Job::React => call(Callback::React),
            Job::Query => self.match_child(among.ids, |id| {
                let Some(state) = &self.as_state[id] else { return quote!({}) };
                let value = self.value_in(id, &quote!(m.states), &quote!(&));
                quote!(if let ::core::option::Option::Some(it) = #value { #state::query(it, query, context) })
            }),
            Job::AskLeave => call(Callback::LeaveGuard),
            Job::AskEnter => call(Callback::Substitute),
            Job::Leave => call(Callback::Leave),
            Job::Enter => call(Callback::Enter),
        }
    }

    /// Does `job` for the head `id` and for the regions below it.
    fn head(&self, job: Job, region: At, id: usize) -> TokenStream {
        let below = self.below(job, id);
        if self.state(id).is_none() {
            return quote!({ #below });
        }
        let own = self.own(job, Among { region, ids: &[id] });
        let (head, has_plan) = (state_id(id), self.plan_heads().contains(&id));
        match job {
            Job::Step => {
                let first = number(self.layout.places[id].below.start);
                let silenced = self.below(Job::Update, id);
                quote!(if #own { m.store.regions.silence(#first); #silenced true } else { #below })
            }
            Job::React if self.machine.options.parent_first.is_some() => {
                self.or_react(&own, &below)
            }
            Job::React => self.or_react(&below, &own),
            Job::AskLeave => quote!(#below || #own),
            Job::AskEnter => quote!(#own || #below),
            Job::Leave if has_plan => quote!({ #below m.store.leave_plan(#head); #own }),
            Job::Leave => quote!({ #below #own }),
            Job::Enter if has_plan => quote!({ m.store.enter_plan(#head, entry); #own; #below }),
            Job::Update | Job::Query | Job::Enter => quote!({ #own; #below }),
        }
    }

    /// Does `job` in each region directly below `id`.
    fn below(&self, job: Job, id: usize) -> TokenStream {
        let each =
            self.layout.places[id].regions.iter().map(|&region| self.walk(job, Some(region)));
        match job {
            Job::React
                if self.machine.options.defer.is_some()
                    && self.machine.nodes[id].kind == Kind::Orthogonal =>
            {
                let branches = self.layout.places[id].regions.iter().map(|&region| number(region));
                quote! {({
                    let mut lanes = __hfsm::Lanes::begin(m);
                    let stopped = #(lanes.offer(m, #branches, |m| #each))|*;
                    lanes.end(m);
                    stopped
                })}
            }
            // Every branch has its turn, whatever the others do.
            Job::Step | Job::React => quote!(#(#each)|*),
            Job::AskLeave | Job::AskEnter => quote!(#(#each)||*),
            _ => quote!(#(#each;)*),
        }
    }
}
