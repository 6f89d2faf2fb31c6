#include "interrupt.h"

#include "process.h"

#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { LONGEST_WAIT_SECONDS = 5 }; // writing to a named pipe can take for ever

enum { WAKE = SIGURG }; // harmless, should anyone else send it

static void clean_up(Interrupt *interrupt) {
    struct timespec deadline = {.tv_sec = time(NULL) + LONGEST_WAIT_SECONDS};
    pthread_mutex_lock(&interrupt->lock); // for good
    interrupt->arrived = true;
    for (int late = 0; interrupt->holds > 0 && !late;)
        late = pthread_cond_timedwait(&interrupt->released, &interrupt->lock, &deadline);
    if (interrupt->helper) {
        kill(-interrupt->helper, SIGKILL);
        waitpid(interrupt->helper, NULL, 0);
    }
    if (interrupt->draft)
        unlink(interrupt->draft);
}

static void *watch(void *user) {
    Interrupt *interrupt = user;
    int number;
    do {
        sigwait(&interrupt->signals, &number);
        if (number == WAKE && interrupt->dismissed)
            return NULL;
    } while (number == WAKE);
    clean_up(interrupt);
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr); // the progress bar
    // Dying of the signal itself tells a shell to stop the script too.
    pthread_sigmask(SIG_UNBLOCK, &interrupt->signals, NULL);
    raise(number);
    return NULL;
}

void interrupt_watch(Interrupt *interrupt) {
    *interrupt =
        (Interrupt){.lock = PTHREAD_MUTEX_INITIALIZER, .released = PTHREAD_COND_INITIALIZER};
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    sigemptyset(&interrupt->signals);
    sigaddset(&interrupt->signals, WAKE);
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        struct sigaction action;
        sigaction(endings[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) // as under nohup
            sigaddset(&interrupt->signals, endings[i]);
    }
    pthread_sigmask(SIG_BLOCK, &interrupt->signals, NULL);
    interrupt->watcher = start_thread(watch, interrupt);
}

void interrupt_unwatch(Interrupt *interrupt) {
    interrupt->dismissed = true;
    pthread_kill(interrupt->watcher, WAKE);
    pthread_join(interrupt->watcher, NULL);
    pthread_sigmask(SIG_UNBLOCK, &interrupt->signals, NULL);
}

void interrupt_hold(Interrupt *interrupt) {
    pthread_mutex_lock(&interrupt->lock);
    while (interrupt->arrived)
        pthread_cond_wait(&interrupt->released, &interrupt->lock);
    interrupt->holds++;
    pthread_mutex_unlock(&interrupt->lock);
}

void interrupt_release(Interrupt *interrupt) {
    pthread_mutex_lock(&interrupt->lock);
    interrupt->holds--;
    pthread_cond_broadcast(&interrupt->released);
    pthread_mutex_unlock(&interrupt->lock);
}
