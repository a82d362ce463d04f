from threadpoolctl import threadpool_info, threadpool_limits

from fuzzylab.learning._threads import on_one_thread


def threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


def test_epochs_run_on_one_thread_and_the_caller_keeps_its_own():
    with threadpool_limits(2, "blas"):
        own = threads()
        seen = [(inside, threads()) for inside in on_one_thread(threads() for _ in range(2))]
        assert seen == [({1} if own else set(), own)] * 2
        assert threads() == own
