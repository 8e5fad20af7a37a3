//! What the options add to a machine's layout, and the traits that then let states use it.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::tables::{bit_array, word_array};
use super::{Expansion, at, number, state_id, with_lifetime};

impl Expansion<'_> {
    pub(super) fn option_layout(&self) -> TokenStream {
        let Self { machine, observer, .. } = self;
        let options = &machine.options;
        let reports = bit_array(if machine.completes() { machine.nodes.len() } else { 0 });
        let report = word_array(8, machine.completes().into());
        let awaited =
            word_array(16, if machine.completes() { self.layout.regions.len() + 1 } else { 0 });
        let widest = machine.nodes.iter().map(|node| node.children.len()).max().unwrap_or(0);
        let weights = word_array(32, if machine.rolls().is_some() { widest } else { 0 });
        let caller = if options.observer.is_some() { quote!(__hfsm::Caller) } else { quote!(()) };
        let restoring = word_array(8, usize::from(options.snapshot.is_some()));
        let queue = self.queue();
        let most = (machine.rows.len() + 1).ilog2() as usize + 1;
        let actions = word_array(most, self.action_slots.len());
        let forced = bit_array(if machine.forces() { machine.nodes.len() } else { 0 });
        let (entered, opened) = (bit_array(options.activities().len()), self.scope_layout());
        let max_follow_ups = (options.max_follow_ups)
            .map(|(_, most)| quote!(const MAX_FOLLOW_UPS: ::core::primitive::u32 = #most;));
        let (chooses, scores) = (machine.chooses(), machine.scores());
        let (plans, component) = (self.plan_layout(), self.component_layout());
        let notify = options.observer.as_ref().map(|_| {
            quote! {
                #[inline]
                fn notify_watcher(observer: &mut Self::Watcher, record: &__api::Record<'_>) {
                    __hfsm::notify::<Self>(observer, record);
                }
            }
        });
        quote! {
            type Reports = #reports;
            type Report = #report;
            type Awaited = #awaited;
            type Actions = #actions;
            type Forced = #forced;
            type Entered = #entered;
            type Restoring = #restoring;
            type Weights = #weights;
            type Caller = #caller;
            type Watcher = #observer;
            type Queue = #queue;

            const CHOOSES: ::core::primitive::bool = #chooses;
            const SCORES: ::core::primitive::bool = #scores;
            #max_follow_ups
            #plans
            #opened
            #notify
            #component
        }
    }

    fn queue(&self) -> TokenStream {
        let [raised, deferred] = [self.machine.options.queue, self.machine.options.defer]
            .map(|it| it.unwrap_or(0) as usize);
        let has_lanes = deferred > 0 && self.layout.has_branches();
        let (event, lanes) = (
            with_lifetime(&self.event, "'static"),
            bit_array(if has_lanes { self.layout.regions.len() } else { 0 }),
        );
        let (total, defers) = (raised + deferred, usize::from(deferred > 0));
        if total == 0 {
            quote!(())
        } else {
            quote!(__hfsm::Queue<#event, #lanes, #total, #raised, #defers>)
        }
    }

    fn plan_layout(&self) -> TokenStream {
        if self.machine.options.plans().is_empty() {
            return quote!(
                type Steps = ();
            );
        }
        let mut total = 0;
        let plans: Vec<_> = (self.plan_heads().into_iter().zip(self.machine.options.plans()))
            .map(|(head, plan)| {
                let (head, start) = (state_id(head), total);
                total += plan.capacity as usize;
                quote!((#head, #start..#total))
            })
            .collect();
        let total = number(total);
        quote! {
            type Steps = [::core::option::Option<__hfsm::Step<Self::Payload>>; #total];

            const PLANS: &'static [(__api::StateId, ::core::ops::Range<::core::primitive::usize>)] =
                &[#(#plans),*];
        }
    }

    pub(super) fn plan_heads(&self) -> Vec<usize> {
        self.ids(self.machine.options.plans().iter().map(|plan| &plan.head))
    }

    pub(super) fn abilities(&self) -> TokenStream {
        let Self { parameters, ty, bounds, machine, .. } = self;
        let mut markers: Vec<_> = (machine.options.plans().iter())
            .map(|plan| {
                let head = &plan.head;
                quote!(HasPlan<#head>)
            })
            .collect();
        markers.extend(machine.completes().then(|| quote!(CanComplete)));
        markers.extend(machine.scores().then(|| quote!(CanUtilize)));
        markers.extend(machine.rolls().map(|_| quote!(CanRandomize)));
        markers.extend(machine.options.defer.map(|_| quote!(CanDefer)));
        markers.extend(machine.forces().then(|| quote!(CanForce)));
        let (activities, numbers) = (machine.options.activities(), (0..).map(number));
        let raise = machine.options.queue.map(|_| {
            let event = with_lifetime(&self.event, "'static");
            quote! {
                impl #parameters __api::CanRaise<#event> for #ty #bounds {
                    #[inline]
                    fn __queued(event: #event) -> #event {
                        event
                    }
                }
            }
        });
        let sub_states = self.sub_states();
        quote! {
            #(impl #parameters __api::#markers for #ty #bounds { const __BY_MACRO: () = (); })*
            #(impl #parameters __api::HasActivity<#activities> for #ty #bounds {
                const __ACTIVITY: ::core::primitive::usize = #numbers;
            })*
            #raise
            #sub_states
        }
    }

    /// Only heads that select or plan need to know their sub-states by type.
    fn sub_states(&self) -> TokenStream {
        let Self { parameters, ty, bounds, machine, .. } = self;
        let planners = self.plan_heads();
        let impls = machine.states().filter_map(|(id, state)| {
            let parent = machine.nodes[id].parent?;
            let is_asked = machine.nodes[parent].is("Selectable") || planners.contains(&parent);
            let (head, state, id) =
                (self.state(parent).filter(|_| is_asked)?, &state.ty, state_id(id));
            Some(quote_spanned! {at(state)=>
                impl #parameters __api::SubStateOf<#ty, #head> for #state #bounds {
                    const ID: __api::StateId = #id;
                }
            })
        });
        quote!(#(#impls)*)
    }
}
