package app

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/redis/go-redis/v9"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
)

// NewLogger writes JSON lines. Past 20 a second, it keeps one in a hundred of the same message.
func NewLogger(out io.Writer, level zapcore.Level) *zap.Logger {
	format := zap.NewProductionEncoderConfig()
	format.EncodeTime = zapcore.RFC3339NanoTimeEncoder
	core := zapcore.NewCore(zapcore.NewJSONEncoder(format), zapcore.Lock(zapcore.AddSync(out)), level)
	log := zap.New(zapcore.NewSamplerWithOptions(core, time.Second, 20, 100))
	redis.SetLogger(redisLogger{log.Named("redis")})
	return log
}

// redisLogger is quiet, since every failure that matters also comes back as an error.
type redisLogger struct{ log *zap.Logger }

func (l redisLogger) Printf(_ context.Context, format string, args ...any) {
	l.log.Debug(fmt.Sprintf(format, args...))
}
