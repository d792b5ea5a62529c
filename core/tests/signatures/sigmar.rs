use puzzled_core::budget::Budget;
use puzzled_core::games::sigmar::{GenerateRequest, SolveRequest};
use serde_json::json;

use crate::{Signature, read};

#[test]
fn a_deal_and_its_shuffles() {
    let boards = [
        "w..s...v.aamm..2mwa....qf.w4..q.ef5eew...fseq6\
         aefva.fw.fa.w..vma3eqsv...qwaef1.f...w.e...s.",
        "a..q...f.maew..ewfa....sq.2w..w.v4was3...amfw6\
         vvvm1.qa.eq.f..weeefaeq...f5smew.f...f.s...a.",
        "f..w...a.aff4..emq1....mq.em..e.ev23fm...wvaf6\
         wsqas.we.ew.a..affsqeav...qseafv.w...w.5...w.",
        "v..3...s.ewme..asf2....mf.am..e.1awewf...qeva6\
         safa5.qm.qe.a..vq4qwswa...wwfvef.e...w.f...f.",
        "a..q...2.sf4a..e5es....fw.wm..e.emfwav...3avs6\
         f1aef.wv.ww.m..aweseqfe...aafqqm.v...q.w...f.",
        "f..e...v.saff..msws....ww.qf..e.faseqw...wvaf6\
         vfeq1.ae.3e.m..ea54qwv2...aamaqw.f...m.w...e.",
        "a..q...q.wwme..e3aw....ae.1f..s.fqwava...mffs6\
         e2eeq.mf.vw.v..w4aaewvw...f5fqea.m...s.s...f.",
        "2..w...f.eama..fswm....sm.ae..w.e1mqsw...vfef6\
         evaaq.eq.sa.w..q3vfqawe...4w5fea.w...f.v...f.",
        "s..f...w.3eqa..qvme....4a.qw..f.fq2sea...esqf6\
         5aeaa.f1.fe.m..mwfwwwwe...vwmvaa.e...f.v...s.",
        "f..2...m.faq5..efee....v1.me..w.esemwe...wvws6\
         mawfq.fq.vq.v..a3qaafaa...aes4ff.w...s.w...w.",
        "f..q...a.qfaa..eamf....ef.es..s.fwqewe...4mfa6\
         v2fsa.w5.we.s..1wmvwqfw...ma3evv.a...w.q...e.",
    ];
    let mut signature = Signature::default();
    for board in boards {
        let answer = SolveRequest::new(board)
            .validate()
            .unwrap()
            .solve(&Budget::unlimited());
        signature.add(
            &json!(board),
            answer,
            &["/status", "/stats/nodes", "/moves"],
        );
    }
    signature.assert_is("sigmar-solve");
}

#[test]
fn generated_deals() {
    let mut signature = Signature::default();
    for request in [
        json!({"count": 3, "seed": 1}),
        json!({"difficulty": "hard", "seed": 9007199254740991_u64}),
    ] {
        let generator = read::<GenerateRequest>(&request).validate().unwrap();
        signature.add_job(
            &request,
            &generator,
            &["/board", "/difficulty", "/win_rate"],
        );
    }
    signature.assert_is("sigmar-generate");
}
