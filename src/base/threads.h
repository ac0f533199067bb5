// The little that the pool needs of the system's threads. C11's own are missing on some systems, and upset sanitizers.
#ifndef JN_THREADS_H
#define JN_THREADS_H

#include "base/strict.h"

#include <stdbool.h>

// clang-format off
#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef HANDLE jn_thread;
typedef SRWLOCK jn_lock;
typedef CONDITION_VARIABLE jn_signal;
#define JN_THREAD_RESULT DWORD WINAPI

static inline bool jn_thread_start(jn_thread *thread, LPTHREAD_START_ROUTINE run, void *argument) {
    *thread = CreateThread(NULL, 0, run, argument, 0, NULL);
    return *thread != NULL;
}
static inline void jn_thread_join(jn_thread thread) { WaitForSingleObject(thread, INFINITE); CloseHandle(thread); }
static inline void jn_lock_init(jn_lock *lock) { InitializeSRWLock(lock); }
static inline void jn_lock_end(jn_lock *lock) { (void)lock; }
static inline void jn_lock_take(jn_lock *lock) { AcquireSRWLockExclusive(lock); }
static inline void jn_lock_drop(jn_lock *lock) { ReleaseSRWLockExclusive(lock); }
static inline void jn_signal_init(jn_signal *signal) { InitializeConditionVariable(signal); }
static inline void jn_signal_end(jn_signal *signal) { (void)signal; }
static inline void jn_signal_wait(jn_signal *signal, jn_lock *lock) { SleepConditionVariableSRW(signal, lock, INFINITE, 0); }
static inline void jn_signal_all(jn_signal *signal) { WakeAllConditionVariable(signal); }
static inline int jn_core_count(void) { SYSTEM_INFO system; GetSystemInfo(&system); return (int)system.dwNumberOfProcessors; }

#elif defined(__wasm__) && !defined(_REENTRANT)
#define JN_NO_THREADS

typedef int jn_thread, jn_lock, jn_signal;
#define JN_THREAD_RESULT void *

static inline bool jn_thread_start(const jn_thread *thread, void *(*run)(void *), void *argument) {
    (void)thread, (void)run, (void)argument;
    return false;
}
static inline void jn_thread_join(jn_thread thread) { (void)thread; }
static inline void jn_lock_init(const jn_lock *lock) { (void)lock; }
static inline void jn_lock_end(const jn_lock *lock) { (void)lock; }
static inline void jn_lock_take(const jn_lock *lock) { (void)lock; }
static inline void jn_lock_drop(const jn_lock *lock) { (void)lock; }
static inline void jn_signal_init(const jn_signal *signal) { (void)signal; }
static inline void jn_signal_end(const jn_signal *signal) { (void)signal; }
static inline void jn_signal_wait(const jn_signal *signal, const jn_lock *lock) { (void)signal, (void)lock; }
static inline void jn_signal_all(const jn_signal *signal) { (void)signal; }
static inline int jn_core_count(void) { return 1; }

#else
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

typedef pthread_t jn_thread;
typedef pthread_mutex_t jn_lock;
typedef pthread_cond_t jn_signal;
#define JN_THREAD_RESULT void *

static inline bool jn_thread_start(jn_thread *thread, void *(*run)(void *), void *argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, (size_t)1 << 20);
    const bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}
static inline void jn_thread_join(jn_thread thread) { pthread_join(thread, NULL); }
static inline void jn_lock_init(jn_lock *lock) { pthread_mutex_init(lock, NULL); }
static inline void jn_lock_end(jn_lock *lock) { pthread_mutex_destroy(lock); }
static inline void jn_lock_take(jn_lock *lock) { pthread_mutex_lock(lock); }
static inline void jn_lock_drop(jn_lock *lock) { pthread_mutex_unlock(lock); }
static inline void jn_signal_init(jn_signal *signal) { pthread_cond_init(signal, NULL); }
static inline void jn_signal_end(jn_signal *signal) { pthread_cond_destroy(signal); }
static inline void jn_signal_wait(jn_signal *signal, jn_lock *lock) { pthread_cond_wait(signal, lock); }
static inline void jn_signal_all(jn_signal *signal) { pthread_cond_broadcast(signal); }
static inline int jn_core_count(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}
#endif

#if defined(_MSC_VER)
static inline void jn_spin(void) { YieldProcessor(); }
#elif defined(JN_X86)
static inline void jn_spin(void) { __builtin_ia32_pause(); }
#else
static inline void jn_spin(void) { __asm__ volatile(""); }
#endif
// clang-format on

#endif
