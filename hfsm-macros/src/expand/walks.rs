//! The walks: for each region and job, a function with one `match` whose arms call the states.
//!
//! The root and each branch of an orthogonal can leave and enter alone, so those two jobs and their
//! guards have a function for each of them too.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::{Expansion, at, number};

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
    fn verb(self) -> &'static str {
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

    /// Whether the job is part of settling, where any region can be the outermost.
    fn settles(self) -> bool {
        matches!(self, Self::AskLeave | Self::AskEnter | Self::Leave | Self::Enter)
    }

    fn answers(self) -> bool {
        matches!(self, Self::React | Self::AskLeave | Self::AskEnter)
    }
}

impl Expansion<'_> {
    pub(super) fn walks(&self) -> TokenStream {
        let jobs = [
            Job::Step,
            Job::Update,
            Job::React,
            Job::AskLeave,
            Job::AskEnter,
            Job::Leave,
            Job::Enter,
        ];
        let query = self.machine.options.query.as_ref().map(|_| Job::Query);
        let functions = jobs.into_iter().chain(query).flat_map(|job| {
            let regions = (0..self.layout.regions.len()).map(Some);
            let needed = [None].into_iter().chain(regions).filter(move |&at| self.needs(job, at));
            needed.map(move |region| self.function(job, region))
        });
        quote!(#(#functions)*)
    }

    /// Whether `region`, or with `None` the root, has a function for `job`.
    fn needs(&self, job: Job, region: Option<usize>) -> bool {
        let Some(region) = region.map(|region| &self.layout.regions[region]) else {
            return job != Job::Update;
        };
        let mut heads = [region.head].into_iter().chain(self.machine.ancestors(region.head));
        (job.settles() || !region.is_branch)
            && (job != Job::Update || heads.any(|head| self.state(head).is_some()))
    }

    fn name(&self, job: Job, region: Option<usize>) -> Ident {
        let verb = job.verb();
        match region.map(|region| &self.layout.regions[region]) {
            None => format_ident!("{verb}_root"),
            Some(region) if region.is_branch => {
                format_ident!("{verb}_{}", self.field(region.children[0]))
            }
            Some(region) => format_ident!("{verb}_in_{}", self.field(region.head)),
        }
    }

    /// Calls the function of `region`. `resumed` is for the entry of a branch or the root.
    pub(super) fn walk(
        &self,
        job: Job,
        region: Option<usize>,
        resumed: &TokenStream,
    ) -> TokenStream {
        let name = self.name(job, region);
        let argument = match job {
            Job::Step | Job::Update => quote!(),
            Job::React => quote!(event,),
            Job::Query => quote!(query,),
            Job::AskLeave | Job::AskEnter => quote!(asking,),
            Job::Enter if self.is_single(region) => quote!(journey, #resumed,),
            Job::Leave | Job::Enter => quote!(journey,),
        };
        quote!(Self::#name(m, #argument context))
    }

    fn is_single(&self, region: Option<usize>) -> bool {
        region.is_none_or(|region| self.layout.regions[region].is_branch)
    }

    fn function(&self, job: Job, region: Option<usize>) -> TokenStream {
        let Self { ty, named_context: context, .. } = self;
        let parameter = match job {
            Job::Step | Job::Update => quote!(),
            Job::React => quote!(event: &<#ty as __api::Machine>::Event<'__e>,),
            Job::Query => quote!(query: &mut <#ty as __api::Machine>::Query<'__e>,),
            Job::AskLeave | Job::AskEnter => quote!(asking: &mut __hfsm::Asking<#ty>,),
            Job::Enter if self.is_single(region) => {
                quote!(journey: &__hfsm::Journey<#ty>, resumed: ::core::primitive::bool,)
            }
            Job::Leave | Job::Enter => quote!(journey: &__hfsm::Journey<#ty>,),
        };
        let access = if job == Job::Query { quote!(&) } else { quote!(&mut) };
        let output = job.answers().then(|| quote!(-> ::core::primitive::bool));
        let borrows = matches!(job, Job::React | Job::Query);
        let (lifetime, bound) = borrows.then(|| (quote!(<'__e>), quote!(where #ty: '__e))).unzip();
        let (name, body) = (self.name(job, region), self.body(job, region));
        quote! {
            fn #name #lifetime(m: #access __hfsm::Parts<#ty>, #parameter context: #access (#context)) #output #bound {
                #body
            }
        }
    }

    fn body(&self, job: Job, region: Option<usize>) -> TokenStream {
        let index = region_number(region);
        let children = region.map_or(&[0][..], |region| &self.layout.regions[region].children);
        let states = if self.is_single(region) {
            self.arm(job, children[0])
        } else {
            let child = match job {
                Job::AskEnter => quote!(m.store.regions.next(#index)),
                Job::Enter => quote!(m.store.regions.enter_next(#index)),
                _ => quote!(m.store.regions.cells.active(#index)),
            };
            // The last is the catch-all that spares a test.
            let arms = children.iter().zip(1..).map(|(&id, child)| {
                let pattern = number(child);
                let pattern = if child == children.len() { quote!(_) } else { quote!(#pattern) };
                let arm = self.arm(job, id);
                quote!(#pattern => { #arm })
            });
            quote!(match #child { #(#arms)* })
        };
        match job {
            Job::AskEnter if self.machine.chooses() && !self.is_single(region) => {
                quote!(__hfsm::choose(m, #index, true, context); #states)
            }
            Job::Leave => quote!(#states m.store.regions.leave(#index);),
            Job::Enter if region.is_none() => quote!(m.store.regions.enter_only(#index); #states),
            Job::Enter if self.is_single(region) => {
                quote!(m.store.enter_branch(#index, resumed); #states)
            }
            Job::Enter => quote!(let resumed = m.store.regions.resumes(#index); #states),
            _ => states,
        }
    }

    /// Does `job` for the node `id` and for what is active below it.
    fn arm(&self, job: Job, id: usize) -> TokenStream {
        let hook = match job {
            Job::Step => quote!(UpdateAndAsk),
            Job::Update => quote!(Update),
            Job::React => quote!(React(event)),
            Job::Query => return self.query_arm(id),
            Job::AskLeave => quote!(LeaveGuard(asking)),
            Job::AskEnter => quote!(Substitute(asking)),
            Job::Leave => quote!(Leave(journey)),
            Job::Enter => quote!(Enter(journey, resumed)),
        };
        let (own, below) = (self.call(id, &quote!(__hfsm::#hook)), self.below(job, id));
        let (own, below) = match (own, below) {
            (Some(own), Some(below)) => (own, below),
            (Some(own), None) if !job.answers() => return quote!(#own;),
            (own, below) => return quote!(#own #below),
        };
        match job {
            Job::Step => {
                let first = number(self.layout.places[id].below.start);
                let silenced = self.below(Job::Update, id);
                quote!(if #own { m.store.regions.silence(#first); #silenced } else { #below })
            }
            Job::React if self.machine.options.parent_first.is_some() => quote!(#own || #below),
            Job::React | Job::AskLeave => quote!(#below || #own),
            Job::AskEnter => quote!(#own || #below),
            Job::Leave => quote!(#below #own;),
            _ => quote!(#own; #below),
        }
    }

    /// Does `job` for the regions directly below `id`, if there are any.
    fn below(&self, job: Job, id: usize) -> Option<TokenStream> {
        let regions = &self.layout.places[id].regions;
        let each = regions.iter().map(|&region| {
            if self.needs(job, Some(region)) {
                let call = self.walk(job, Some(region), &quote!(resumed));
                if job.answers() { call } else { quote!(#call;) }
            } else {
                let arm = self.arm(job, self.layout.regions[region].children[0]);
                if job.answers() { quote!((#arm)) } else { arm }
            }
        });
        (!regions.is_empty()).then(|| match job {
            // Every branch gets the event.
            Job::React => quote!(#(#each)|*),
            Job::AskLeave | Job::AskEnter => quote!(#(#each)||*),
            _ => quote!(#(#each)*),
        })
    }

    /// Runs `hook` on the state `id`, unless that is a region with no head.
    pub(super) fn call(&self, id: usize, hook: &TokenStream) -> Option<TokenStream> {
        let (state, field, heads) = (self.state(id)?, self.field(id), self.borrow_heads(id));
        let id = number(id);
        Some(quote_spanned! {at(state)=>
            __hfsm::Hook::run(
                #hook, #id, &mut m.store, #heads, &mut m.states.#field, <#state>::__HFSM_MIXINS, context,
            )
        })
    }

    fn query_arm(&self, id: usize) -> TokenStream {
        let (ty, below) = (&self.ty, self.below(Job::Query, id));
        let own = self.state(id).map(|state| {
            let field = self.field(id);
            quote_spanned!(at(state)=> __hfsm::query::<#ty, _, _>(&m.states.#field, query, context);)
        });
        quote!(#own #below)
    }
}

/// The number of a region, or with `None` of the one that holds the root.
pub(super) fn region_number(region: Option<usize>) -> TokenStream {
    let index = region.map(number);
    if index.is_some() { quote!(#index) } else { quote!(__hfsm::TOP) }
}
