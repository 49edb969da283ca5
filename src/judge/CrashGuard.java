// Runs the class that its first argument names, so that an uncaught exception gives status 70.
class CrashGuard {
    public static void main(String[] words) throws Throwable {
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> {
            try {
                error.printStackTrace();
            } finally {
                Runtime.getRuntime().halt(70);
            }
        });
        java.lang.reflect.Method main = Class.forName(words[0]).getMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) java.util.Arrays.copyOfRange(words, 1, words.length));
        } catch (java.lang.reflect.InvocationTargetException wrapped) {
            throw wrapped.getCause();
        }
    }
}
