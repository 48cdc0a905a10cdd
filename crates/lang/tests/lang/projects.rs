//! No mixture of files, flags and overrides panics, and every fault is placed in one of the files.

use proptest::prelude::*;
use proptest::sample::select;
use whichthread_lang::{MacroOption, Options, SourceMap, compile, normalised};

use crate::robustness::config;

const DIRECTIVES: &str = r#"#include "a.h"|#include "./sub/../a.h"|#include <sub/b.h>|#include "b.h"
    |#include "two.cu"|#include H|#include|#include "|#include <|#include ""|#include "a.h" ;
    |#define H "a.h"|#define H <|#define N 4|#define N (N + 1)|#undef N|#pragma once|#ifndef G|#define G
    |#else|#endif|#if N > 2|#if __has_include("a.h")|#if __has_include(|#if __has_include|/*|é"#;
const DECLARATIONS: &str = r#"int v;|extern int v;|static int v = N;|extern float v;|extern int w[];
    |int w[] = {1, 2};|inline int u = 1;|const int N = 3;|enum { N = 2 };|int f();|int f() { return v; }
    |static int f() { return 1; }|inline int f() { static int n = v; return n++; }|extern "C" int f();
    |extern "C" { int v = 2; }|namespace { int f() { return 2; } }|struct S { int a; int m(); static int s; };
    |struct S { double b; };|int S::m() { return a; }|int S::s;|int g(S);|int g(S s) { return w[1]; }
    |template <class T> T t(T);|template <class T> T t(T x) { return x; }|template int t(int);
    |template struct S;|template|__global__ void k();|__global__ void k() {}|__device__ int v;
    |int main() { int n = N; }|int main() { return f() + v; }|int main() { k<<<1, 1>>>(); return t(1); }
    |int (*p)() = f;"#;
const OPTIONS: &str =
    "N N=1 N=( N= H=\"a.h\" f()=1 f(=1 v=w N=# N=/* N=\\ N@1=2 n=1<<3 v=-1 é=1 = (";

fn one_of(list: &'static str) -> impl Strategy<Value = &'static str> {
    select(list.split('|').map(str::trim).collect::<Vec<_>>())
}

fn file() -> impl Strategy<Value = String> {
    let line = prop_oneof![1 => one_of(DIRECTIVES), 5 => one_of(DECLARATIONS)];
    prop::collection::vec(line, 0..4).prop_map(|lines| lines.join("\n"))
}

fn option() -> impl Strategy<Value = Option<&'static str>> {
    prop::option::weighted(0.3, select(OPTIONS.split(' ').collect::<Vec<_>>()))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: config().cases * 8, ..config() })]

    #[test]
    fn any_files(texts in [file(), file(), file(), file(), file()], define in option(), set in option()) {
        let names = ["one.cu", "two.cu", "three.c", "a.h", "sub/b.h"].map(str::to_owned);
        let Some(sources) = SourceMap::of_project(names.into_iter().zip(texts)) else { return Ok(()) };
        let sources = sources.with_overrides(set.and_then(|set| set.parse().ok()));
        let macros = define.and_then(|it| MacroOption::define(it).ok()).into_iter().collect();
        match compile(&sources, &Options { macros, ..Options::default() }) {
            Ok(program) => drop(whichthread_sim::run(&program, &Default::default())),
            Err(fault) => {
                let file = sources.find(&fault.file).unwrap();
                prop_assert!(sources.whole(file).contains(fault.span), "{fault:?}");
                prop_assert!(!fault.render(&sources, false).is_empty());
            }
        }
    }

    #[test]
    fn a_path_is_normalised_once_and_for_all(path in r"[/\\.aé]{0,12}") {
        let once = normalised(&path);
        prop_assert_eq!(normalised(&once), once);
    }
}
